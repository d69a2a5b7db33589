"""The inputs of the survey. They are unlike those of the other benchmarks, to which the code was tuned."""
import json
import math
import random
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Size:
    name: str
    sentences: int
    rows: int
    components: int
    steps: int
    scenarios: int
    cases: int
    requirements: int


SIZES = [
    Size("small", sentences=6, rows=100, components=1, steps=100, scenarios=10, cases=2, requirements=20),
    Size(
        "usual", sentences=300, rows=10**5, components=10, steps=10**5, scenarios=2000, cases=40, requirements=5000
    ),
    Size(
        "large",
        sentences=3000,
        rows=10**6,
        components=100,
        steps=10**6,
        scenarios=20000,
        cases=400,
        requirements=50000,
    ),
]

DRIVE = """\
D-1: the drive shall always satisfy absReal(current) <= 41.5 & winding < 140
D-2: upon overload the drive shall within 250 milliseconds satisfy derate
D-3: in braking the drive shall never satisfy speed > 3100 & !derate
D-4: upon braking the drive shall for 20 ticks satisfy speed < 3500
D-5: whenever persisted(10, overload) the drive shall immediately satisfy current * speed < 200000
D-6: after braking the drive shall until overload satisfy winding > 20
"""

HOUSE = """\
component Room(capacity = 900, loss = 0.6) {
  input outside, neighbour, setpoint
  state air = 19
  part sensor = Lag(u = air, tau = 20, initial = 19)
  part control = PID(error = setpoint - sensor.y, kp = 20, ki = 0.05, lower = 0, upper = 60)
  der air = (control.y - loss * (air - outside) + 0.3 * (neighbour - air)) / capacity
}

component House(frost = 0, setpoint = 21) {
  let outside = frost + 4 * sin(time / 500)
  part hall = Room(outside = outside, neighbour = kitchen.air, setpoint = setpoint - 2, loss = 0.9)
  part kitchen = Room(outside = outside, neighbour = hall.air, setpoint = setpoint)
  part study = Room(outside = outside, neighbour = kitchen.air, setpoint = setpoint, capacity = 500)
  output coldest = min(hall.air, kitchen.air, study.air)
}
"""
COMFORT = """\
H-1: the house shall always satisfy coldest > 12
H-2: upon coldest < 19.5 the house shall within 15 minutes satisfy study.air > 20
"""

FORMS = [
    "in landing the gear{0} shall within {1} ticks satisfy locked{0} | warning{0}",
    "when pressure{0} < {1}.25 the gear{0} shall at the next timepoint satisfy warning{0}",
    "the gear{0} shall always satisfy locked{0} => angle{0} >= {1}.5",
    "after touchdown the gear{0} shall for {1} ticks satisfy !retract{0}",
    "upon command{0} & !touchdown the gear{0} shall until locked{0} satisfy pump{0}",
    "only in cruise the gear{0} shall eventually satisfy retract{0}",
]

DOOR = """\
input call{0}, blocked{0}
output open{0}, chime{0}
O{0}: upon call{0} the door{0} shall within 8 ticks satisfy open{0}
B{0}: whenever blocked{0} the door{0} shall for 3 ticks satisfy open{0}
C{0}: upon open{0} the door{0} shall at the next timepoint satisfy chime{0}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_project(folder: Path, **keys: object) -> None:
    write(folder / "warrant.json", json.dumps({"version": 1, **keys}))


def drive_log(rows: int) -> str:
    draw = random.Random(7)
    lines = ["time,speed,current,winding,overload,derate,braking"]
    for row in range(rows):
        speed, current, winding = 2000 + 900 * math.sin(row / 700), draw.uniform(-40, 40), draw.uniform(60, 95)
        flags = (int(10 < row % 90 < 30), int(15 < row % 90 < 40), int(50 < row % 90 < 60))
        lines.append(f"{row / 100},{speed:.1f},{current:.3f},{winding:.2f},{flags[0]},{flags[1]},{flags[2]}")
    return "\n".join(lines) + "\n"


def write_house(folder: Path, size: Size) -> None:
    write(folder / "house.model", HOUSE)
    write(folder / "comfort.fretish", COMFORT)
    write(folder / "scenarios.csv", "frost\n" + "".join(f"{-20 * i / size.scenarios}\n" for i in range(size.scenarios)))
    run = {"step": 1, "stop": 1000, "measures": {"lowest": "minimum(coldest)"}}
    write(folder / "experiment.json", json.dumps(run))
    cases = [{"name": f"frost {i}", "tags": "short", "set": {"frost": -i / 50}} for i in range(size.cases)]
    long_case = {"name": "long", "stop": size.steps}
    campaign = {"name": "winter", "runs": size.scenarios, "requirements": ["H-1", "H-2"]}
    campaign["vary"] = {"frost": {"normal": [-5, 4]}}
    campaign["candidates"] = [{"on": "*.sensor.y", "kind": "freeze", "at": 300}]
    linked = {"name": "linked", "verifies": ["H-1", "H-2"], "cases": [*cases, long_case]}
    suite = {"name": "house", "model": "house.model", "suites": [linked], "campaigns": [campaign]}
    write_project(folder, sources=["comfort.fretish"], suites=[suite | run])


def write_programme(folder: Path, count: int, latency: int) -> None:
    """A tenth are system requirements. Each of the others derives from one or two, and has a test."""
    draw = random.Random(11)
    parents = count // 10
    rows = ["ID;Requirement;Priority;Parents;Verified by"]
    rows += [f"SYS-{i};The aircraft shall provide function {i}.;high;;" for i in range(parents)]
    results = []
    for i in range(count - parents):
        above = ", ".join(sorted({f"SYS-{i % parents}", f"SYS-{draw.randrange(parents)}"}))
        deadline = latency if i % 50 == 0 else 20
        text = f"When channel {i} is selected, the unit shall publish its temperature in °C within {deadline} ms."
        rows.append(f"SW-{i};{text};medium;{above};Channel{i // 20}.Publishes{i}")
        failure = '<failure message="late"/>' if i % 500 == 7 else ""
        results.append(f'<testcase classname="Channel{i // 20}" name="Publishes{i}" time="0.1">{failure}</testcase>')
    write(folder / "requirements.csv", "\n".join(rows) + "\n")
    write(folder / "results.xml", '<testsuite name="unit">\n' + "\n".join(results) + "\n</testsuite>\n")
    write_project(folder, sources=["requirements.csv"], results=["results.xml"])


def write_budget(folder: Path, count: int) -> None:
    """Three variants, each of `count` parts in assemblies of ten."""
    draw = random.Random(3)
    variants = ["Light", "Cheap", "Sturdy"]
    rows = ["variant,id,parent,mass_kg,cost,mtbf_h"]
    for variant in variants:
        rows += [f"{variant},assembly{i},,,," for i in range(count // 10)]
        for i in range(count):
            values = f"{draw.uniform(1, 5):.3f},{draw.randrange(10, 900)},{draw.randrange(10**5, 10**7)}"
            rows.append(f"{variant},part{i},assembly{i // 10},{values}")
    write(folder / "parts.csv", "\n".join(rows) + "\n")
    trade = {
        "components": "parts.csv",
        "totals": {"mass_kg": "sum(mass_kg)", "cost": "sum(cost)", "mtbf_h": "1 / sum(1 / mtbf_h)"},
        "gate": {"Mass": {"metric": "mass_kg", "unit": "kg", "requirement": "M-1"}},
        "criteria": {"Margin": "1 - mass_kg / Mass.limit", "Saving": "-cost", "Reliability": "mtbf_h"},
        "scenarios": {"Even": {"Margin": 1, "Saving": 1, "Reliability": 1}},
    }
    limit = {"id": "M-1", "text": f"The craft shall weigh at most {5 * count} kg."}
    write_project(folder, variants=variants, requirements=[limit], trade=trade)


def write_workload(folder: Path, size: Size) -> None:
    sentences = (f"G-{i}: {FORMS[i % 6].format(i // 30, 2 + i % 30)}\n" for i in range(size.sentences))
    write(folder / "gear.fretish", "".join(sentences))
    write(folder / "doors.fretish", "".join(DOOR.format(i) for i in range(size.components)))
    write(folder / "drive.fretish", DRIVE)
    write(folder / "drive.csv", drive_log(size.rows))
    write_house(folder / "house", size)
    write_programme(folder / "programme", size.requirements, latency=20)
    write_programme(folder / "edited", size.requirements, latency=15)
    write_budget(folder / "budget", size.requirements)
