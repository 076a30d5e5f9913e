"""A page's escape codes never reach the terminal."""

from click.testing import CliRunner

from app.cli import main
from tests.support.tables import sample_folder


def test_neither_a_result_nor_a_refusal_carries_them(tmp_path):
    folder = sample_folder("saltmarch", tmp_path)
    page = folder / "character/mira-voss.txt"
    page.write_text(page.read_text().replace("= Mira Voss =", "= Mira\x1b]0;owned\x07\x9b2J Voss ="))

    def run(*words):
        return (
            CliRunner().invoke(main, words, env={"TABLEKEEP_DATA": str(tmp_path / "data")}, color=True).output
        )

    run("import", str(folder))
    raising = ["do", "saltmarch", "raise-trait", "character=character/mira-voss", "trait=Navigation", "to=20"]
    for seat, more in (("Bo", []), ("Bo", ["--json"]), ("Ann", [])):
        output = run(*raising, "--as", seat, *more)
        assert "owned" in output
        assert not set(output) & set("\x1b\x07\x9b")
