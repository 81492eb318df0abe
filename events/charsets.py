"""Which encoding a file is in, where it is not Unicode and nobody has said."""

# ruff: noqa: RUF001

import codecs
import re
from unicodedata import name as character_name

from tablescribe.events.errors import Malformed

WESTERN = "windows-1252"
# What spreadsheets and editors save in, by language, when they do not save Unicode.
SINGLE_BYTE = (
    WESTERN, "windows-1250", "iso-8859-2", "windows-1251", "koi8-r", "windows-1253", "windows-1254", "windows-1255",
    "windows-1256", "windows-1257", "mac-roman", "cp850",
)  # fmt: skip
MULTI_BYTE = ("cp932", "gb18030", "big5hkscs", "cp949")
# Python also has codecs that are no character set, such as `unicode_escape`.
_CHARSET = re.compile(r"utf-(8|16|32)|ascii|cp\d|iso8859|iso2022|mac-|koi8|shift_jis|euc_|gb|big5|tis-")
# How many times likelier than the next a reading must be to be taken, and to cast doubt on sound Western spelling.
_LEAD, _LEAD_OVER_WESTERN = 1.2, 2.0

_LETTER = r"[^\W\d_²³¹¼½¾ªºµƒˆ]"
# What no language has: a control code, a sign inside a word, or a capital after a small letter at a word's end.
_GARBLED = re.compile(
    rf"[\x80-\x9f\ue000-\uf8ff\u2500-\u259f]|{_LETTER}[³¹‚ƒˆ‡‰¤§]|[£¥¯¼¦³]{_LETTER}"
    rf"|{_LETTER}[¡¢¨©«¬®±µ¶¸»¾¿÷„†‹›˜™§ˇ˘˛˝]{_LETTER}|[a-z][À-ÖØ-ÞŠŽŸŒ](?![a-z])|[a-z][ŠŽŸŒ]|[A-Z][ŠŽŸŒ][a-z]|[а-я][А-Я]"
)
# What other alphabets turn into when read as Western, and Western languages hardly ever spell.
_NOT_WESTERN = re.compile(
    "|".join(
        (
            r"[À-ÿ]{4}|\b[À-ÿ]{3}\b|^[^A-Za-z]*[À-ÿ][^\x00-\x7f][^A-Za-z]*$",  # other scripts
            r"ñ[b-df-hj-np-tv-z]|ñ\b|œ(?![uil])|Œ(?![uilUIL])|ê[bdgk]",  # Polish
            r"[ìù][a-zà-ÿšž]|ø[áíéý]|[áíéýšž]\w*ø|[aeiou]ø|døi",  # Czech
            r"iæ\b|[aeo]è(?!s\b|l)|è[aáeéiíoku]|È[aáeéiíou]|Ðu",  # Croatian and Slovene
            r"[õû]\b|õ[zr]\w*[õöüáé]|[Sz]zõ",  # Hungarian
            r"ý\w*ý|ý[lnkmc]\w*[aeçþ]|ýz\b|[aeiouüöyý]þ(?![óoö]r)|Þ[aeiu][hnlmf]|[oa]ðan|ðlu|\bÝ[a-z]{3}",  # Turkish
            r"ç[b-df-hj-np-su-z]|iò|òa\b|û[a-su-z]|î[b-df-kmp-sv-z]|[ûî]\w*[ðþ]",  # Baltic
            r"[A-Zb-df-hj-np-tv-z]š[b-df-hj-np-tv-z]",  # an old Mac's umlaut
        )
    )
)


def known(label: str) -> str | None:
    """Python's name for a character set, if the label is one's."""
    try:
        name = codecs.lookup(label.strip("\"' ")).name
    except (LookupError, ValueError):
        return None
    return name if _CHARSET.match(name) else None


def reads_as_western(data: bytes) -> bool:
    text = _reading(data, WESTERN)
    return text is not None and not _GARBLED.search(text) and not _NOT_WESTERN.search(text)


def likely_encodings(sample: bytes) -> list[str]:
    """One encoding if the sample leaves no doubt, and else the candidates, the likeliest first.

    A few names are too little for statistics alone, so a reading must also be spelt as some language could be.
    """
    import chardet

    labels = {known(label): label for label in (*SINGLE_BYTE, *MULTI_BYTE)}
    found = chardet.detect_all(sample, ignore_threshold=True, compat_names=False, include_encodings=labels.values())
    readings: dict[str, tuple[str, float]] = {}
    for one in found:
        label = labels.get(known(one["encoding"] or ""))
        text = label and _reading(sample, label)
        if label and text and _is_sound(text):
            readings.setdefault(text, (label, one["confidence"]))
    western = _reading(sample, WESTERN) or ""
    _, for_western = readings.pop(western, (WESTERN, 0.0))
    others = [label for label, _ in readings.values()]
    best, second = [*(confidence for _, confidence in readings.values()), 0.0, 0.0][:2]
    if reads_as_western(sample):
        doubted = len(set(re.findall(rb"[\x80-\xff]", sample))) > 3 and best > for_western * _LEAD_OVER_WESTERN > 0
        return [others[0], WESTERN] if doubted else [WESTERN]
    if for_western and for_western >= best:
        return [WESTERN]
    if others and best > max(second, for_western) * _LEAD:
        return others[:1]
    return [*others[:2], WESTERN] if others else []


def in_doubt(line: int, word: bytes, candidates: list[str]) -> Malformed:
    readings = [f"'{word[:40].decode(label, 'replace')}' in {label}" for label in candidates]
    cause = f"could be {' or '.join(readings)}" if readings else "is not UTF-8"
    return Malformed(
        f"the file's encoding is in doubt: line {line} {cause}; save it as UTF-8, or name its encoding (charset)",
        line=line,
        field="charset",
    )


def _reading(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _is_sound(text: str) -> bool:
    return not _GARBLED.search(text) and all(len(_scripts(word)) < 2 for word in set(re.findall(f"{_LETTER}+", text)))


def _scripts(word: str) -> set[str]:
    scripts = {character_name(letter, "").partition(" ")[0].partition("-")[0] for letter in word}
    return {"CJK" if script in ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC") else script for script in scripts}
