"""What each command does. Results go to standard output; notes and timings to standard error."""

import time
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from boostviz.cli import framing, sources
from boostviz.cli.streams import results, show, tell
from boostviz.datasets.tables.roles import listing
from boostviz.document import reports, storage
from boostviz.document.assignment import Assignment
from boostviz.document.atomic import refuse_overwriting, replacing
from boostviz.document.catalogue import MADE_UP
from boostviz.document.document import Document
from boostviz.document.predictions import read_new_rows, write_predictions
from boostviz.document.view import REWEIGHT
from boostviz.document.work import Page, Work
from boostviz.engine.run import Run
from boostviz.errors import InputError
from boostviz.explain.frame import Folds, Frame
from boostviz.explain.markup import as_text, printable
from boostviz.explain.predictions import error_notes, labels_text, prediction_notes
from boostviz.explain.sheets import rounds_sheet
from boostviz.explain.validation import advice, baseline_name
from boostviz.explain.wording import count_of, duration, error_text, pool_summary
from boostviz.task import Task


def _trained(page: Page) -> Run:
    began = time.perf_counter()
    run = page.run()
    took = duration(time.perf_counter() - began)
    tell(
        [
            *page.document.dataset.notes,
            *page.document.preparation.notes,
            f"{'Restored' if page.trained else 'Trained'} in {took}.",
        ]
    )
    return run


def _contents(document: Document) -> str:
    dataset = document.dataset
    if dataset.is_pool:
        return pool_summary(dataset)
    sizes = f"{count_of(len(dataset.source_labels), 'row')}, {count_of(len(document.features), 'feature')}"
    return f"{sizes}. Label “{dataset.label}”: {labels_text(dataset)}"


def fit(options: Namespace) -> None:
    if options.save:
        storage.check_name(options.save)
    page = sources.page_from(options)
    document, dataset = page.document, page.document.dataset
    if options.save:  # A source that is a document is not among these, and may be saved onto itself.
        refuse_overwriting(options.save, *dataset.files)
    run = _trained(page)
    tell(error_notes(document))
    validation = None if options.folds is None else document.cross_validate(run.rounds, options.folds)
    if options.save:
        work, source = Work.of(Page.finished(document, run)), Path(options.source)
        if storage.is_document(source):  # Its other tabs go along.
            whole = storage.load(source)
            work = replace(whole, pages=whole.pages | work.pages)
        storage.save(options.save, work)
    if options.json:
        show(reports.to_json(reports.run_report(document, run, validation)))
        return
    lines = [f"{dataset.name}: {_contents(document)}."]
    for booster in range(run.model.boosters):
        heading = f"\n{dataset.classes[booster]} against the rest" if run.model.boosters > 1 else ""
        frame = Frame(document, run, run.rounds, REWEIGHT, replace(page.view, booster=booster))
        lines.append(heading)
        if run.model.method.fits_residuals:
            lines.append(f"F₀ = {run.model.start[booster]:.6g}")
        lines.append(as_text(rounds_sheet(frame)))
    lines.append(f"\n{document.method.title} stopped after {count_of(run.rounds, 'round')}: {run.stopped}.")
    if validation and run.rounds:
        frame = Frame(document, run, run.rounds, REWEIGHT, page.view, folds=Folds(validation))
        lines.append(advice(frame))
        lines.append(f"Always giving the {baseline_name(frame)}: {error_text(frame, validation.baseline)}.")
    show(printable("\n".join(lines)))


def predict(options: Namespace) -> None:
    page = sources.with_threshold(storage.load_page(options.model, options.tab), options)
    task = Task()
    model = page.trained[0] if page.trained else page.run().model
    if options.round is not None:
        model = model.window(0, framing.checked_round(options.round, model.rounds))
    how = sources.overrides(options), options.sheet, sources.reading(options)
    rows = read_new_rows(page.document, options.rows, task, *how)
    tell(rows.notes)
    if options.output is None:
        with results() as output:
            tally = write_predictions(output.buffer, page.document, model, rows, task, "utf-8")
        tell(prediction_notes(page.document.dataset, *tally))
        return
    refuse_overwriting(options.output, options.model, *rows.files)
    with replacing(options.output) as file:
        tally = write_predictions(file, page.document, model, rows, task)
    tell(prediction_notes(page.document.dataset, *tally))


def _sets_homework(options: Namespace) -> bool:
    return options.title is not None or options.variants is not None


def _implied_export(options: Namespace) -> str | None:
    made_up = options.source == MADE_UP and options.output.suffix.lower() == ".pdf"
    return "worksheet" if made_up or _sets_homework(options) else None


def export(options: Namespace) -> None:
    from boostviz.ui.export.headless import export_file, export_kind
    from boostviz.ui.export.kinds import Request

    what = export_kind(options.what or _implied_export(options), options.output)
    if what != "worksheet" and _sets_homework(options):
        raise InputError(f"--title and --variants are for a worksheet, not for “{what}”.")
    if what != "errors" and options.folds is not None:
        raise InputError(f"--folds is for “errors”, not for “{what}”.")
    assignment = Assignment(options.title or "", 1 if options.variants is None else options.variants)
    rounds = options.round or []
    framing.check_round_count(what, rounds)
    page = sources.page_from(options)
    for path in assignment.paths(options.output) if what == "worksheet" else [options.output]:
        refuse_overwriting(path, Path(options.source), *page.document.dataset.files)
    axes = None if options.plane is None else framing.plane_axes(page.document, options.plane)
    frame = framing.exported_frame(what, page, _trained(page), rounds, axes)
    if options.folds is not None:
        frame = replace(frame, folds=Folds(page.document.cross_validate(frame.model.rounds, options.folds)))
    export_file(what, Request(frame, options.size, rounds, assignment), options.dark, options.output)
    if what == "worksheet":
        tell([f"Wrote {listing([path.name for path in assignment.paths(options.output)])}."])


def install(_options: Namespace) -> None:
    from boostviz.desktop import install_launcher

    show(install_launcher())
