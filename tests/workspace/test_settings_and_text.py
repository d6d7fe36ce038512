import pytest
from hypothesis import given
from hypothesis import strategies as st

from tailor.workspace.errors import TailorError
from tailor.workspace.settings import parse_settings
from tailor.workspace.text import decode


def test_all_faults_in_the_settings_are_named_at_once():
    with pytest.raises(TailorError) as caught:
        parse_settings('# mine\nengin = "typst"\ncompile_timeout = 0\nplaceholders = "TBD"')
    for said in ("line 2: `engin`: no such setting", "line 3: `compile_timeout`", "line 4: `placeholders`"):
        assert said in caught.value.message


@pytest.mark.parametrize(
    ("text", "said"), [("engine = typst", "line 1"), ("version = 2", "Upgrade"), ("a = " + "[" * 9999, "nested")]
)
def test_unreadable_settings_say_why(text, said):
    with pytest.raises(TailorError, match=said):
        parse_settings(text)


def test_settings_saved_on_windows_are_read(folder):
    folder.write("tailor.toml", 'engine = "Typst"\r\npaper = "A4"\r\n'.encode("utf-16"))
    folder.build()
    assert '"a4"' in folder.read(folder.source)


@given(st.sampled_from(["engine", "workers", "placeholders", "x"]), st.text('1a"[].=\n{}-', max_size=8))
def test_any_setting_is_taken_or_refused_by_name(key, value):
    try:
        assert parse_settings(f"{key} = {value}").version == 1
    except TailorError as error:
        assert error.message.startswith("tailor.toml")


@given(st.binary(max_size=60))
def test_what_is_decoded_encodes_to_the_same_bytes(data):
    try:
        saved = decode(data, "file")
    except TailorError as error:
        assert error.message.startswith("file")
    else:
        assert saved.encode("".join(saved.raw_lines)) == data
        assert [len(line.rstrip("\r\n")) for line in saved.raw_lines] == list(map(len, saved.text.split("\n")))[
            : len(saved.raw_lines)
        ]
