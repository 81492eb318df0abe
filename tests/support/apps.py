"""An application through the API."""

from tests.support.serving import KEY, Api


class App(Api):
    """A client that sends the application's key wherever `Api` would send the admin's."""

    def __init__(self, api, name="Chat bot"):
        super().__init__(api.base_url)
        made = api.write("apps", {"name": name})
        self.id, self.key = made["id"], made["key"]

    def call(self, method, path, token=KEY, *rest, **named):
        return super().call(method, path, self.key if token == KEY else token, *rest, **named)

    def member(self, name, **rest):
        return self.write("members", {"name": name} | rest)["id"]
