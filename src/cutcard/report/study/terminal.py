"""A study for the terminal."""

from rich.console import Group

from cutcard.lab.study.results import Study
from cutcard.report.study.tables import Sheet, cautions, run_in_words, sheets
from cutcard.report.text import Report, game_facts, note, table


def study_report(study: Study) -> Report:
    setting = game_facts(study.rules)
    setting.add_row("Run", run_in_words(study))
    return [setting, "\n".join(cautions(study)), *map(_table, sheets(study))]


def _table(sheet: Sheet) -> Group:
    rows = table(sheet.title, sheet.headings[:1], sheet.headings[1:])
    rows.padding = 0, 0, 0, 1  # Five columns of figures leave no room for more.
    for column in rows.columns[1:]:
        column.no_wrap = True
    for row in sheet.rows:
        rows.add_row(*row)
    return Group(rows, note(sheet.note))
