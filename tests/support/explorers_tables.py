from tests.support.playing import Table

DEAL = """\
show land-1 woods
show land-2 mineshaft
show land-3 librarian
show land-4 woodland-mansion
show land-5 woods
show mob zombie"""


def table(*items, chests=(1, 4, 9, 12), seats=("ana", "bo"), version=None):
    return Table("explorers", seats, DEAL, version, chests=chests).give("ana", items=items)
