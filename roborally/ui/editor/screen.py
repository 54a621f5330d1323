"""The editor: its panels, and opening, saving and leaving without losing work."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from roborally import Refusal
from roborally.courses import library, storage
from roborally.courses.course import Course
from roborally.courses.editing import blank_board
from roborally.courses.floorings import flooring_of
from roborally.presenter.text.courses import description_of, purpose_of
from roborally.ui.editor import testdrive
from roborally.ui.editor.autosave import Autosave, AutosaveFile, left_behind
from roborally.ui.editor.board_view import BoardView
from roborally.ui.editor.checker import CourseChecker
from roborally.ui.editor.details import DetailsPanel
from roborally.ui.editor.document import Document, UnsavedWork
from roborally.ui.editor.palette import draw_palette
from roborally.ui.editor.problems_panel import ProblemsPanel
from roborally.ui.editor.rules_page import CourseRulesPage
from roborally.ui.editor.tools import Brush
from roborally.ui.gallery.screen import Gallery
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button, button_width, draw_button, draw_page, icon_button
from roborally.ui.state.app_state import AppState
from roborally.words import _

GAP = 12


def open_editor(app_state: AppState, course: Course | None = None) -> None:
    """With no course, on a new one."""
    app_state.stack.clear()
    begin = partial(_begin, app_state, course, storage.file_of(course) if course else None)
    if app_state.editor:
        app_state.editor.guard(begin)
    else:
        begin()


def _begin(app_state: AppState, course: Course | None, file: Path | None) -> None:
    """The file is read afresh, since the work that was open may just have been saved to it."""
    if file and (on_disk := library.own().get(file)):
        document = Document(on_disk, has_file=True)
    else:
        document = Document(_copy_of(course or Course(_("My course"), blank_board())), has_file=False)
    app_state.edit(None)  # first, so that it lets go of any work that it has offered to restore
    app_state.edit(Editor(app_state, document))


def _copy_of(course: Course) -> Course:
    name = storage.free_name(course.name)
    flooring = None if flooring_of(course) == "steel" else flooring_of(course)
    return replace(
        course, name=name, flooring=flooring, description=description_of(course), purpose=purpose_of(course)
    )


class Editor:
    """The editor's screen. It lays out the panels round one document, and asks before work is lost."""

    def __init__(self, app_state: AppState, document: Document) -> None:
        self.document = document
        self.board_view = BoardView(document, brush := Brush())
        self._app_state = app_state
        self._brush = brush
        self._checker = CourseChecker(document.course.board)
        self._problems_panel = ProblemsPanel(self._checker, self.board_view.go_to)
        self._details = DetailsPanel(
            document, lambda: app_state.show(CourseRulesPage(document, app_state.back))
        )
        self._test_drives = testdrive.TestDrives(app_state)
        self._question: MessageBox | None = None
        self._discarded = False
        self._autosave = Autosave()
        self._offered: AutosaveFile | None = None  # locked while this editor asks about it
        self._offer_left_behind()

    @property
    def unsaved(self) -> bool:
        return self.document.unsaved and not self._discarded

    def guard(self, go_on: Action) -> None:
        """Asks first, if going on would lose work."""

        def discard() -> None:
            self._discarded = True
            go_on()

        if not self.unsaved:
            go_on()
            return
        self._ask(
            _("Save your changes?"),
            _("“{name}” has changes that are not saved.").format(name=self.document.course.name),
            Button("discard", _("Discard them"), discard, look="danger"),
            Button("save-first", _("Save"), partial(self._save, go_on), pygame.K_RETURN, "main"),
        )

    def close(self) -> None:
        """If there was no chance to ask, as when the system shuts down, the work is kept as a copy.

        Work that cannot be saved as a course stays in the autosave, and the next editor offers it.
        """
        work = self.document.unsaved_work if self.unsaved else None
        if work:
            with suppress(Refusal):
                storage.keep(self.document.finished(None))
                work = None
        self._autosave.close(work)
        if self._offered:
            self._offered.release()
        self._checker.stop()
        self._test_drives.close()

    def update(self, elapsed_ms: int) -> bool:
        self._autosave.update(self.document.unsaved_work, elapsed_ms)
        return self._checker.update(self.document.course.board, elapsed_ms)

    def draw(self, ui: Ui) -> None:
        board = self.document.course.board
        area = draw_page(ui, _("Course editor"), partial(self.guard, partial(self._app_state.edit, None)))
        self._draw_head(ui, Rect(area.x, area.y - 54, area.w, 38))
        draw_palette(ui, cut(area, "left", 216, GAP), self._brush)
        column = cut(area, "right", 296, GAP)
        self.board_view.draw(
            ui, area, [each for each in self._checker.problems if board.contains(each.square)]
        )
        self._details.draw(ui, column)
        if ui.typing:  # what is being typed is not in the document yet, so Save may be greyed out
            ui.shortcut(pygame.K_s, self._save)
        self._problems_panel.draw(ui, column, board)
        if self._question:
            draw_dialog(ui, self._question, width=680)

    def _draw_head(self, ui: Ui, head: Rect) -> None:
        document, app_state = self.document, self._app_state
        saved = document.is_on_disk(self._checker.rounds)
        undo, redo = (
            document.undo if document.can_undo else None,
            document.redo if document.can_redo else None,
        )
        buttons = (
            Button("new", _("New course"), partial(open_editor, app_state), pygame.K_n, icon="icon-add"),
            Button(
                "copy",
                _("Go on with a copy"),
                self._go_on_with_copy if document.has_file else None,
                icon="icon-copy",
            ),
            Button("open", _("Open…"), self._browse, pygame.K_o),
            Button("undo", _("Undo"), undo, pygame.K_z, icon="icon-undo"),
            Button("redo", _("Redo"), redo, pygame.K_y, icon="icon-redo"),
            Button("save", _("Saved"), None, icon="icon-ready")
            if saved
            else Button("save", _("Save"), self._save, pygame.K_s),
            Button("drive", _("Test drive"), self._test_drive, testdrive.KEY, "main"),
        )
        ui.shortcut(pygame.K_z, document.redo, shift=True)
        ui.command_keys = tuple(map(ord, "nozys+-0"))  # as in other programs
        widths = [38, 38, button_width(ui, buttons[2]), 38, 38, 112, 176]
        head = cut(head, "right", sum(widths) + theme.GAP * (len(widths) - 1))
        if document.unsaved and ui.area.w >= 1280:
            ui.text(_("Not saved"), (head.x - 16, head.centery), plain(13), theme.MUTED, "midright")
        for width, button in zip(widths, buttons, strict=True):
            (icon_button if width == head.h else draw_button)(ui, cut(head, "left", width, theme.GAP), button)

    def _offer_left_behind(self) -> None:
        self._question = self._offered = None
        if not (found := left_behind()):
            return
        self._offered, work = found
        self._ask(
            _("Restore your work?"),
            _("“{name}” had changes that were not saved when the editor stopped.").format(
                name=work.course.name
            ),
            Button("discard", _("Discard them"), partial(self._discard_left_behind, found[0]), look="danger"),
            Button("restore", _("Restore them"), partial(self._restore, *found), pygame.K_RETURN, "main"),
        )

    def _discard_left_behind(self, file: AutosaveFile) -> None:
        file.delete()
        self._offer_left_behind()

    def _restore(self, file: AutosaveFile, work: UnsavedWork) -> None:
        self._question = self._offered = None
        self.document.restore(work)
        self._autosave.adopt(file, work)

    def _browse(self) -> None:
        self._app_state.library.refresh()
        self._app_state.show(
            Gallery(self._app_state, partial(open_editor, self._app_state), self._app_state.back)
        )

    def _go_on_with_copy(self) -> None:
        self.document.detach()
        self.document.describe(name=self.document.free_name())

    def _test_drive(self) -> None:
        self._autosave.store(self.document.unsaved_work)  # the editor gets no updates during the drive
        try:
            self._test_drives.start(self.document.finished(None))
        except Refusal as refusal:
            self._ask(_("It cannot be raced yet"), str(refusal))

    def _save(self, go_on: Action = lambda: None) -> None:
        name, free = self.document.course.name, self.document.free_name()

        def save_as() -> None:
            self.document.describe(name=free)
            self._save(go_on)

        if free != name:
            taken = _("Another course is called “{name}”. This one can be saved as “{free}”.")
            rename = Button("save-as", _("Save"), save_as, pygame.K_RETURN, "main")
            self._ask(_("That name is taken"), taken.format(name=name, free=free), rename)
            return
        try:
            self.document.save(self._checker.rounds)
        except Refusal as refusal:
            self._ask(_("The course was not saved"), str(refusal))
            return
        self._question = None
        self._app_state.library.refresh()
        go_on()

    def _ask(self, title: str, text: str, *answers: Button) -> None:
        stay = Button(
            "stay", _("Back to the editor"), partial(setattr, self, "_question", None), pygame.K_ESCAPE
        )
        self._question = MessageBox(title, text, (stay, *answers))
