from tests.support.playing import Table

NAME = "builders-and-biomes"
HOUSE = "building desert sand dwelling cost sand sand wood xp 2"
FARM = "building forest wood farmland cost wood vegetables 3"
ZOMBIE, ENDERMAN = "mob zombie hearts 2 xp 3 reward action", "mob enderman hearts 6 xp 5 reward obsidian 3"
BOW, HOE, PICKAXE, TNT = (
    f"weapon {name}" for name in ("bow hearts 1", "golden-hoe hearts 1", "stone-pickaxe hearts 1", "tnt hearts 5")
)
BOARD = ["forest", "desert", "desert", "mountains", "desert", "desert", "desert", "tundra", "mountains"]


def table(*items, seats=("ana", "bo"), market=True, **options):
    """The four tiles at the middle crossing are face up, and it is ana's turn again."""
    t = Table(NAME, seats, farmers_market=market, boards=dict.fromkeys(seats, BOARD), **options)
    if market:
        t.play(
            *(
                f"show market-{n} item {item}"
                for n, item in enumerate(
                    ["minecart price 1 xp 1", "dropper price 1", "bed price 4", "hopper price 1"], 1
                )
            )
        )
        t.play(*(f"{seat} place 1" for seat in seats))
    t.play("ana explore x33", f"show b2 {HOUSE}", f"show c2 {ZOMBIE}", f"show b3 {ENDERMAN}", f"show c3 {FARM}")
    return t.play(*(f"{seat} end" for seat in seats)).give("ana", items=tuple(f"item {item} price 1" for item in items))


def armed(t, *weapons):
    return t.give("ana", weapons=t.player("ana").weapons + weapons)
