"""Text is read in the encodings that people save."""
# ruff: noqa: RUF001

import pytest

from taskloom import InvalidRequest
from taskloom_planner.files.kinds import type_of
from taskloom_planner.files.text import text_of

GERMAN = "Rechnung für Müller & Söhne\nGröße;Preis\nÄpfel;12,50 €\nVielen Dank – bis bald\n"
FRENCH = "Société;Montant\nCafé de l’été;12 €\n"
RUSSIAN = "Счёт на оплату\nПоставщик;Сумма\nОбщество с ограниченной ответственностью;1200\n"
POLISH = "Faktura za usługi księgowe\nSprzedawca;Wartość\nZażółć gęślą jaźń;1200 zł\n"
JAPANESE = "請求書\n株式会社の合計金額は一万二千円です。お支払いをお願いします。\n"
CHINESE = "发票\n供应商名称;金额\n请在三十天内支付全部款项，谢谢您的合作。\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((GERMAN, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *((GERMAN, each) for each in ("utf-32", "cp1252")),
        (FRENCH, "cp1252"),
        ("Café;12\n", "cp1252"),
        ("Total: £12\n", "cp1252"),
        ("Müller;£12;20 °C ± 2\n", "cp1252"),
        ("José Muñoz,Málaga\n", "cp1252"),
        ("Kraków;Gdańsk\n", "cp1250"),
        ("Łukasz;12 €\n", "cp1250"),
        ("José;São Paulo\n", "latin-1"),
        ("Id;Name\n" * 50_000 + "7;Müller\n", "cp1252"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "utf-16-le"),
        (POLISH, "cp1250"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "utf-16"),
        (CHINESE, "gb18030"),
    ],
    ids=lambda value: value[:12],
)
def test_a_text_is_the_same_however_it_was_saved(text, encoding, newline):
    saved = text.replace("\n", newline).encode(encoding)
    assert text_of(saved, "a.csv", type_of("a.csv", "", saved[:4096])) == text


def test_a_stated_charset_decides_what_detection_could_not():
    assert text_of("Да".encode("koi8-r"), "a.txt", "text/plain; charset=koi8-r") == "Да"


@pytest.mark.parametrize("content", [bytes(range(256)), b"PK\x03\x04\x14\x00\x06\x00\xe9\x8f"])
def test_what_is_no_text_is_refused(content):
    with pytest.raises(InvalidRequest, match="Save it as UTF-8"):
        text_of(content, "a.txt", "text/plain")


@pytest.mark.parametrize(
    ("name", "stated", "head", "kind"),
    [
        ("scan", "", b"%PDF-1.7", "application/pdf"),
        ("a.txt", "application/octet-stream", b"\xff\xd8\xff\xe0", "image/jpeg"),
        ("a.csv", "application/vnd.ms-excel", b"a;b", "text/csv"),
        ("Makefile", "application/x-www-form-urlencoded", b"all:", "text/plain"),
        ("a.csv.gz", "", b"\x1f\x8b\x08\x00", "application/octet-stream"),
        ("a.bin", "audio/mpeg", b"ID3", "audio/mpeg"),
    ],
)
def test_a_vague_type_is_found_from_the_content_and_the_name(name, stated, head, kind):
    assert type_of(name, stated, head) == kind


def test_a_stray_byte_does_not_spoil_the_rest_of_a_text():
    assert text_of(GERMAN.encode() + "Café".encode("cp1252"), "a.txt") == f"{GERMAN}Café"
