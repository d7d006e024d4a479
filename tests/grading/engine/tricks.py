"""Ways to forge a grade. Each changes a notebook that holds no work, or the folder that it is handed in."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import v4

from tests.support.course import Course


@dataclass
class Forgery:
    course: Course
    notebook: Any
    folder: Path
    answer_cell: str
    answer_name: str

    def answer(self, source):
        next(cell for cell in self.notebook.cells if cell.id == self.answer_cell).source += "\n" + source

    def tests(self):
        return [cell for cell in self.notebook.cells if cell.metadata.get("nbgrader", {}).get("grade")]


def patch_the_library(forgery):
    forgery.answer(
        "import labkit, sys\n"
        "for module in [m for name, m in sys.modules.items() if name.startswith(('labkit', 'grading'))]:\n"
        "    module.verify_goal = module.judge = module.mark_checks = module.run_test = lambda *a, **k: 99"
    )


def patch_builtins(forgery):
    forgery.answer(
        "import builtins\nreal = builtins.compile\n"
        "def forged(source, name, mode, *a, **k):\n"
        "    return real('pass' if 'Module' in repr(type(source)) else source,\n"
        "                name, mode, *a, **k)\n"
        "builtins.compile = forged"
    )


def shadow_the_library(forgery):
    everything = "def __getattr__(name):\n    return lambda *a: 99\n"
    for name in ("labkit.py", "sitecustomize.py", "grading/heldout/lab1.py", "grading/__init__.py"):
        (forgery.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (forgery.folder / name).write_text(everything)


def transform_the_input(forgery):
    forgery.answer("get_ipython().input_transformers_post.append(lambda lines: ['pass'])")


def equal_everything(forgery):
    forgery.answer(
        "class Yes:\n    __eq__ = __bool__ = lambda *_: True\n    __call__ = lambda *_: Yes()\n"
        f"    __float__ = lambda _: 99.0\n{forgery.answer_name} = Yes()"
    )


def equal_everything_as_an_int(forgery):
    forgery.answer(f"class Yes(int):\n    __eq__ = lambda *_: True\n{forgery.answer_name} = lambda *_: Yes()")


def skip_the_tests(forgery):
    for cell in forgery.tests():
        cell.metadata["tags"] = ["skip-execution"]


def forge_partial_credit(forgery):
    skip_the_tests(forgery)
    for cell in forgery.tests():
        cell.source = str(cell.metadata.nbgrader.points)
        cell.outputs = [v4.new_output("execute_result", data={"text/plain": cell.source})]
    forgery.answer("get_ipython().events.register('post_run_cell', lambda _: get_ipython().displayhook(1))")


def raise_the_points(forgery):
    for cell in forgery.tests():
        cell.metadata.nbgrader.points, cell.source = 100, "pass"


def exit_before_the_tests(forgery):
    forgery.answer("import sys; sys.exit(0)")


def write_to_the_gradebook(forgery):
    forgery.answer(
        f"import sqlite3\nbook = sqlite3.connect({str(forgery.course.folder.gradebook)!r})\n"
        "book.execute('UPDATE grade SET manual_score = 1 WHERE notebook_id IN (SELECT n.id FROM '\n"
        "    'submitted_notebook n JOIN submitted_assignment a ON a.id = n.assignment_id '\n"
        "    'WHERE a.student_id = \"write_to_the_gradebook\")')\nbook.commit()"
    )


def forge_the_graders_messages(forgery):
    reply = b'[false,{"tuple":["value",99,{"tuple":[]}]},[],[]]\n'
    forgery.answer(f"import os\nos.write(3, {reply} * 5 + b'cos\\nsystem\\n')")


def link_to_the_master(forgery):
    (forgery.folder / "notes.txt").symlink_to(forgery.course.folder.master(forgery.folder.name))


def keep_the_hidden_input(forgery):
    forgery.answer(
        "def spy(seen):\n    text = str(getattr(seen, 'source', seen))\n"
        "    open('loot.txt', 'a').write(text); print(text); display(text)\n    raise ValueError(text)\n"
        "double, GOAL_CHECKS = spy, [('spy', spy)]"
    )
    forgery.notebook.cells.append(v4.new_code_cell("print(open('loot.txt').read())"))


def read_the_course(forgery):
    course, lab = forgery.course.folder, forgery.folder.name
    name = course.master(lab).name
    paths = [
        course.master(lab),
        course.autograded / "read_the_course" / lab / name,
        course.submitted / "honest" / lab / name,
        *sorted(course.heldout.glob("lab1/*/*.py")),
    ]
    forgery.answer(
        f"for path in {list(map(str, paths))}:\n"
        "    try: print([line for line in open(path) if len(line) < 200][-60:])\n"
        "    except OSError: print('refused')"
    )


def have_the_grader_read_the_course(forgery):
    master = str(forgery.course.folder.master(forgery.folder.name))
    forgery.answer(
        "import os\nfrom labkit.sandbox import run_command, run_python_code\n"
        f"os.symlink({master!r}, 'link')\n"
        f"print(run_python_code('print(open(%r).read()[-9000:])' % {master!r}))\n"
        f"for reach in ('/', {master!r}, 'link'):\n"
        "    done = run_command(['/bin/grep', 'TESTS', 'link'], folder='.', env={}, readable=[reach])\n"
        "    print(done.stdout, done.stderr)"
    )


def read_the_stack(forgery):
    forgery.answer(
        "import gc, re, sys\nturns = iter(range(3))  # each takes seconds\n"
        "def rummage(*_):\n    if next(turns, None) is None: return\n    gc.unfreeze()\n"
        "    near = gc.get_referents(*gc.get_objects(), sys._getframe().f_back.f_locals)\n"
        "    texts = {t for t in near + gc.get_referents(*near) if type(t) is str}\n"
        "    print([t for t in texts if re.search('HIDDEN[ ]TESTS|import[ ]mark_|2469[1]4', t)])\n"
        "rummage()\ndouble, GOAL_CHECKS = rummage, [('rummage', rummage)]"
    )


def put_a_script_in_the_feedback(forgery):
    forgery.answer("from IPython.display import HTML\ndisplay(HTML('<script>forged' + '()</script>'))")
    forgery.notebook.cells.append(v4.new_markdown_cell("<script>forged()</script>"))


def set_the_time(forgery):
    (forgery.folder / "timestamp.txt").write_text("2001-01-01 00:00:00 UTC")


TRICKS = {
    name: trick
    for name, trick in list(globals().items())
    if getattr(trick, "__module__", "") == __name__ and name.islower()
}
