"""The log in both markups: as people type it, and whatever is written in it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.pages.codec import codec_for
from app.rules.record import Ref
from app.rules.scene import Scene, Told

DIALECTS = pytest.mark.parametrize("dialect", ["dokuwiki", "mediawiki"])
PARAGRAPHS = [
    "Fog.",
    "Bo: I give in.",
    "**Gita:** You all die.",
    "*([Mira](character/mira) enters the story.)*",
    "[Mira](character/mira): hello",
    "- one\n- two",
    "> Quoted",
    "![Lamp](lamp.jpg)",
    "Status: Ended",
    "====== x ====== '''b''' //i// {{t}} <nowiki>",
    "one  \nBo: two",
    "| a | b |\n|---|---|\n| 1 | 2 |",
]
ENTRIES = st.builds(
    Told,
    by=st.sampled_from(["Ann", "bo", "Cy (GM): 2", "李", "a__b"]),
    voice=st.sampled_from([None, Ref("character/mira", "Mira")]),
    text=st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=3, unique=True).map("\n\n".join),
) | st.just(Told(text="Of [Mira](character/mira): why (not)? — Yes.", is_event=True))


def heads(log):
    return [(each.by, each.voice, each.is_event) for each in log]


@DIALECTS
@settings(max_examples=40)
@given(log=st.lists(ENTRIES, min_size=1, max_size=4), other=ENTRIES, place=st.integers(0, 3))
def test_no_words_pass_for_another_entry(dialect, log, other, place):
    codec, scene = codec_for(dialect, "fen"), Scene(id="scene/1", title="One", ending="Well.")
    text = codec.write(scene)
    for wanted in (log, [*log[:place], other, *log[place + 1 :]], log[1:], []):
        text = codec.write(replace(scene, log=tuple(wanted)), text)
        assert heads(codec.read(scene.id, text).log) == heads(wanted)
    assert text == codec.write(scene)


def test_a_log_as_people_type_it():
    text = """====== One ======

===== what happened: =====
It was dark.

**Ann**: I knock.
**Mira (Ann):** Hello?

**Suddenly** it opens: nobody is there.

==== Later ====
Old Bo: I follow.((A footnote.))
"""
    codec = codec_for("dokuwiki", "fen")
    scene = codec.read("scene/1", text)
    assert [(each.by, each.text) for each in scene.log] == [
        ("", "It was dark."),
        ("Ann", "I knock."),
        ("Ann", "Hello?\n\n**Suddenly** it opens: nobody is there."),
        ("", "### Later"),
        ("Old Bo", "I follow. (A footnote.)"),
    ]
    longer = replace(scene, log=(*scene.log, Told(by="Cy", text="So do I.")))
    assert codec.write(longer, text) == f"{text}\n**Cy:** So do I.\n"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_log_as_people_type_it_on_mediawiki(end):
    lines = ["= One =", "==What happened==", "'''Ann''' : I knock.", ":Twice.", "Élise：\u00a0Entrez !", ""]
    codec, text = codec_for("mediawiki", "fen"), end.join([*lines, "[[Category:Scenes]]", ""])
    scene = codec.read("scene/1", text)
    assert [(each.by, each.text.split()) for each in scene.log] == [
        ("Ann", ["I", "knock.", ">", "Twice."]),
        ("Élise", ["Entrez", "!"]),
    ]
    longer = replace(scene, log=(*scene.log, Told(by="Cy", text="So do I.")))
    assert codec.write(longer, text) == end.join(
        [*lines, "'''Cy:''' So do I.", "", "[[Category:Scenes]]", ""]
    )
