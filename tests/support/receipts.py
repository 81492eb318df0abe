from tablescribe.events.signing import Signer
from tablescribe.service.auth.signing_key import derived_signer
from tests.support.serving import KEY

HOST, STRANGER = derived_signer(KEY), Signer("tablescribe", bytes(32))
PUBLIC = str(HOST.verifier)


def receipt(api, path, token=KEY):
    return api.call("GET", f"{path}/receipt", token, 200).text
