"""A club through the API."""

from tests.support.serving import KEY


class Club:
    """Members are called by their first names in small letters, which are also their seats."""

    def __init__(self, api, *names):
        self.api = api
        self.ids = {name.split()[0].lower(): api.write("members", {"name": name})["id"] for name in names}

    def game(self, *seats, **rest):
        linked = {seat: self.ids[seat] for seat in seats if seat in self.ids}
        return self.api.open(seats=seats, members=linked, **rest)

    def result(self, day, **scores):
        return self.game(*scores, mode="table", played_on=day, result={"reason": "time", "scores": scores})

    def league(self, *columns, **query):
        rows = self.api.read("league", **query)["standings"]
        return [tuple(row[column] for column in columns or ("name", "games", "points", "rating")) for row in rows]

    def page(self, who, token=KEY, status=200):
        return self.api.read(f"members/{self.ids[who]}", token, status)

    def games(self, *who, token=KEY):
        return {game["id"] for game in self.api.read("games", token, member=[self.ids[one] for one in who])["games"]}

    def token(self, who):
        return self.api.read(f"members/{self.ids[who]}/token")["token"]

    def merge(self, who, into, status=200):
        return self.api.write(f"members/{self.ids[who]}/merge", {"into": self.ids[into]}, status=status)

    def patch(self, path, status=200, token=KEY, **body):
        return self.api.call("PATCH", path, token, status, json=body).json()
