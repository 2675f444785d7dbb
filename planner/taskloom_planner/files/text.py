"""A text file's characters, in whichever encoding it was saved."""

import codecs
import re
from contextlib import suppress

from taskloom_contract.errors import InvalidRequest
from taskloom_planner.files.kinds import looks_like_text, wide_encoding

_CHARSET = re.compile(r"charset=([\w-]+)", re.IGNORECASE)
_LEGACY = (
    "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874",
    "iso8859-2", "koi8-r", "mac_roman", "cp850", "cp932", "euc_jp", "gb18030", "big5", "cp949",
)  # fmt: skip
"""Those that programs still save. With rarer ones among them, short texts are misread."""
_LONE_SYMBOL = re.compile(rb"(?<![A-Za-z\x80-\xff])[\x80-\xbf](?![A-Za-z\x80-\xff])|\xb0(?=[CF]\b)")
_STRAY = re.compile("[\udc80-\udcff]")
_ENYE = re.compile(rb"\xf1[aeiou]")
"""The same byte is Polish "ń", which never stands before a vowel."""


def text_of(content: bytes, name: str, media_type: str = "") -> str:
    """A guess is the last resort, and may take a moment."""
    stated = found[1] if (found := _CHARSET.search(media_type)) else None
    marked = "utf-8" if content.startswith(codecs.BOM_UTF8) else wide_encoding(content)
    if marked or stated or looks_like_text(content):
        for encoding in filter(None, (marked, stated, "utf-8")):
            with suppress(UnicodeError, LookupError):
                return _tidied(content.decode(encoding))
        if not marked and (mixed := _mostly_utf8(content)):
            return _tidied(mixed)
        if not marked and (guessed := _guess(content)):
            with suppress(UnicodeError):
                return _tidied(content.decode(guessed))
    raise InvalidRequest(
        f"The file {name!r} is not text in any known encoding. Save it as UTF-8, or upload it "
        "with its `charset` in the `Content-Type`.",
        code="unsupported_file",
    )


def _mostly_utf8(content: bytes) -> str | None:
    """As when a line from another program has been appended. Its bytes are read as Western."""
    text = content.decode(errors="surrogateescape")
    strays = len(_STRAY.findall(text))
    if len(text) - len(text.encode("ascii", "ignore")) - strays < 3 * strays:
        return None
    return _STRAY.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace"), text)


def _guess(content: bytes) -> str | None:
    import chardet  # It is slow to import.

    telling = b"\n".join(line for line in content.splitlines() if not line.isascii())
    if (words := _LONE_SYMBOL.sub(b"", telling)).isascii():
        return "cp1252"
    # Only words are evidence. Where they leave the choice open, a "£" must not become an "Ł".
    guessed = chardet.detect(words, include_encodings=_LEGACY)["encoding"]
    is_open = guessed and words.decode(guessed, "replace") == words.decode("cp1252", "replace")
    is_spanish = guessed in ("Windows-1250", "ISO-8859-2") and _ENYE.search(words)
    return "cp1252" if is_open or is_spanish else guessed


def _tidied(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
