def column(event, name, **query):
    return {row["player"]: row[name] for row in event.read("standings", **query)["standings"]}


def forfeit(*seats, **more):
    return "conclusions", {"reason": "forfeit", "seats": seats, **more}


def ruling(seat):
    remedy = {"type": "forfeit", "seat": seat}
    return "rulings", {"move": 1, "rule": "Be on time", "reasons": "Absent.", "judge": "Jo", "remedy": remedy}


def report(**result):
    return "conclusions", {"reason": "reported", **result}
