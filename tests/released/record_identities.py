"""Records an index of the downloads whose people release 0.1.0 read wrongly.

Usage: RELEASED_PYTHON -P tests/released/record_identities.py FOLDER

FOLDER is new, and its path ends up in the index. It was packed as tests/data/release-0.1.0-identities.tar.xz.
"""

import json
import shutil
import sys
from pathlib import Path

import indexer

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/course"
ROSTER = """
[partners]
logins = [["Ng, Cy(cng)", "Oz, Di(doz)"]]
"""


def hand_in(folder, work, prefix=""):
    folder.mkdir(parents=True, exist_ok=True)
    for file in (EXAMPLES / work).iterdir():
        shutil.copy(file, folder / f"{prefix}{file.name}")


def write_downloads(root):
    """Moodle 3 teams, Blackboard groups and Sakai."""
    teams = {"A": "amira", "B": "amira", "C": "bruno", "D": "chen", "E": "dalia"}
    for number, (team, work) in enumerate(teams.items()):
        for member, name in enumerate([f"Al {team}son", "Gone Away" if team == "C" else f"Bo {team}berg"]):
            hand_in(root / f"teams/Team {team}-{name}_{number}{member}1_assignsubmission_file_", work)
    for number, work in enumerate(["emeka", "emeka", "greta", "hugo"], 1):
        hand_in(root / "groups", work, f"Maze_Group {number}_attempt_2026-03-01-14-05-0{number}_")
    people = {"Lee, Al(alee)": "felix", "Wu, Bo(bwu)": "felix", "Ng, Cy(cng)": "hugo", "Oz, Di(doz)": "hugo"}
    for name, work in {**people, "Away, Gone(gone)": "bruno"}.items():
        hand_in(root / f"logins/{name}/Submission attachment(s)", work)
        (root / f"logins/{name}/timestamp.txt").write_text("20260301140559000")


def write_index(root):
    index = root / "index"
    for name in ("teams", "groups", "logins"):
        indexer.index(root / name, index=index)
    (root / "roster.toml").write_text(ROSTER)
    indexer.roster(root / "roster.toml", index=index)
    indexer.remove(["teams/Team C-Gone Away", "logins/Away, Gone(gone)"], people="blackboard:Group 4", index=index)
    cases = {f"{pair.a} | {pair.b}": pair.id for pair in indexer.check(new=True, index=index).flagged}
    for names, verdict, note in [
        ("teams/Team A-Al Ason | teams/Team B-Al Bson", "confirmed", "Same maze"),
        ("teams/Team A-Bo Aberg | teams/Team B-Bo Bberg", "dismissed", "Only a team-mate"),
        ("logins/Lee, Al(alee) | logins/Wu, Bo(bwu)", "dismissed", "From the slides"),
    ]:
        indexer.review(cases[names], verdict, note, index=index)
    return {"root": str(root), "cases": cases}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_downloads(folder)
    (folder / "recorded.json").write_text(json.dumps(write_index(folder), indent=1))
