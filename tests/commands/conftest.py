import pytest
from msgspec.structs import replace

from tablescribe.commands import repairs


@pytest.fixture(scope="module")
def short_searches():
    """For tests that have thousands of moves refused."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(repairs, "LIVE", replace(repairs.LIVE, most=1))
        yield
