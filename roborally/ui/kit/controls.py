"""Input. A screen declares its controls as it draws them; events go to those of the latest frame.

The order of drawing is the one focus order, so whatever can be clicked can be reached by keyboard.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
from pygame import Event, Rect, Vector2

from roborally.ui.kit.canvas import Canvas
from roborally.ui.kit.keyboard import STAND_INS, KeyPress, key_press
from roborally.ui.kit.sheet import Sheet, Target
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.theme import ease

Action = Callable[[], object]
Follow = Callable[[Vector2], object]
Shortcuts = dict[tuple[int, bool], Action]  # by key and Shift

IDLE_FRAME_MS = 100
DRAG_DISTANCE = 6
DOUBLE_CLICK_MS, DOUBLE_CLICK_DISTANCE = 400, 8
BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
ARROW_STEPS = {pygame.K_LEFT: -1, pygame.K_UP: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1}


@dataclass(slots=True)
class Control:
    """A place on the screen, and what each gesture does there."""

    name: str
    rect: Rect
    press: Action | None = None
    adjust: Callable[[int], object] | None = None  # Left and Right, while it has the focus
    entry: TextInput | None = None
    cargo: int | None = None  # what dragging it carries
    drop: Callable[[int], object] | None = None
    pan: Callable[[Vector2], object] | None = None
    stroke: Callable[[int], Follow] | None = None  # any button begins one, which follows the pointer
    scroll: Callable[[int], object] | None = None
    focusable: bool = True


class Ui(Canvas):
    """A canvas that also takes input: it keeps the latest frame's controls, the pointer and the focus."""

    def __init__(self, surface: Target) -> None:
        super().__init__(surface)
        self.now = 0  # milliseconds
        self.mouse = Vector2(-1, -1)
        self.controls: dict[str, Control] = {}
        self.focus: str | None = None
        self.dragged: int | None = None
        self.gliding = False
        self.reduced_motion = False
        self.is_in_front = False  # the window has the system's focus
        self.next_idle_frame: int | None = None  # when it is due, if the latest frame showed one
        self.repeating: tuple[int, ...] = ()  # the keys that repeat when held; in a text, all do
        self.command_keys: tuple[int, ...] = ()  # the shortcuts that also work with Ctrl or Cmd
        self._key_down: int | None = None
        self.tip: tuple[Rect, str] | None = None
        self.inspecting = False  # Tab then also stops at all that has an explanation
        self._shortcuts: Shortcuts = {}
        self._held: tuple[Control, Vector2] | None = None
        self._stroke: tuple[str, int, Follow] | None = None  # its control and its button
        self._clicked: tuple[str, Vector2, int] | None = None  # what, where and when; until the pointer moves
        self._key_was_shortcut = False
        self._pointing = False  # a pointer left lying after a click or a key asks about nothing
        self._glides: dict[Hashable, tuple[float, float, int]] = {}
        self._earlier_glides = self._glides

    # Declaring

    def begin_frame(self) -> None:
        super().begin_frame()
        self.begin_modal()
        self._earlier_glides, self._glides, self.gliding = self._glides, {}, False
        self.next_idle_frame = None

    def begin_modal(self) -> None:
        """What has been drawn so far takes no input."""
        self.controls, self._shortcuts, self.tip = {}, {}, None
        self.repeating = self.command_keys = ()

    def add(self, control: Control) -> bool:
        """Returns whether the pointer is on it."""
        self.controls[control.name] = control
        return self.hovers(control.rect)

    def shortcut(self, key: int, action: Action, shift: bool = False) -> None:
        self._shortcuts[key, shift] = action

    def hovers(self, rect: Rect) -> bool:
        return rect.collidepoint(self.mouse)

    def explain(self, rect: Rect, tip: str, control: str | None = None) -> None:
        """Shown while the pointer is on `rect`, or `control` has the focus."""
        if tip and ((self._pointing and self.hovers(rect)) or (control and control == self.focus)):
            self.tip = (rect.copy(), tip)

    def glide(self, name: Hashable, target: float, milliseconds: int) -> float:
        """A number that follows `target` smoothly from frame to frame."""
        start, end, began = self._earlier_glides.get(name, (target, target, self.now))
        milliseconds = 0 if self.reduced_motion else milliseconds
        progress = min(1, (self.now - began) / milliseconds) if milliseconds else 1
        value = start + (end - start) * ease(progress) if milliseconds else target
        self._glides[name] = (start, end, began) if end == target else (value, target, self.now)
        self.gliding |= abs(value - target) > 1e-6
        return value

    def lasted(self, name: Hashable, milliseconds: int) -> bool:
        """Whether this has been asked in every frame for so long."""
        self._glides[name] = since = self._earlier_glides.get(name, (0, 0, self.now))
        over = self.now - since[2] >= milliseconds
        self.gliding |= not over
        return over

    @property
    def may_idle(self) -> bool:
        """Whether the idle animation may run."""
        return self.is_in_front and not self.reduced_motion

    def draw_idling(self, draw: Callable[[int], None]) -> None:
        """Calls `draw` with the number of the idle frame: now, and again for each until the next whole frame.

        It must declare no controls, and this must not be called within `reuse`.
        """

        def draw_now() -> None:
            frame = self.now // IDLE_FRAME_MS
            self.next_idle_frame = (frame + 1) * IDLE_FRAME_MS
            draw(frame)

        if isinstance(self.surface, Sheet):
            self.surface.animate(draw_now)
        else:
            draw_now()

    def end_glides(self) -> None:
        self._glides = {}

    @property
    def focused(self) -> Control | None:
        return self.controls.get(self.focus or "")

    @property
    def typing(self) -> bool:
        return bool(self.focused and self.focused.entry)

    @property
    def stroking(self) -> bool:
        return self._stroke is not None

    def move_focus(self, name: str | None) -> None:
        left, self.focus = self.focused, name
        if left and left.name != name and left.entry and left.entry.submits_on_leaving:
            left.entry.submit(left.entry.text)

    # Handling

    def handle(self, event: Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._pointing = True
                self._move(Vector2(event.pos) / self.scale)
            case pygame.MOUSEBUTTONDOWN if event.button in BUTTONS:
                self._stroke = None
                self._move(Vector2(event.pos) / self.scale)
                self._grab(event.button)
            case pygame.MOUSEBUTTONUP if self._stroke and self._stroke[1] == event.button:
                self._move(Vector2(event.pos) / self.scale)
                self._stroke = None
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._move(Vector2(event.pos) / self.scale)
                self._pointing = False
                self._release()
            case pygame.MOUSEWHEEL:
                if (control := self._under_mouse(lambda each: each.scroll)) and control.scroll:
                    control.scroll(event.y)
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
                self.is_in_front = event.type == pygame.WINDOWFOCUSGAINED
            case pygame.WINDOWLEAVE if not (self._held or self._stroke):
                self.mouse = Vector2(-1, -1)
            case pygame.KEYDOWN if event.key != self._key_down or self.typing or event.key in self.repeating:
                self._pointing, self._key_down = False, event.key if self.repeating else None
                self._press(key_press(event))
            case pygame.KEYUP:
                self._key_was_shortcut, self._key_down = False, None
            # The key that opens the chat is not its first letter.
            case pygame.TEXTINPUT if self.focused and self.focused.entry and not self._key_was_shortcut:
                self.focused.entry.insert(event.text)

    def _under_mouse(self, wanted: Callable[[Control], object]) -> Control | None:
        topmost_first = reversed(self.controls.values())
        return next((each for each in topmost_first if wanted(each) and self.hovers(each.rect)), None)

    def _move(self, to: Vector2) -> None:
        if self._clicked and self._clicked[1].distance_to(to) > DOUBLE_CLICK_DISTANCE:
            self._clicked = None
        if self._stroke and self._stroke[0] in self.controls:
            self._stroke[2](to)
        elif self._held:
            control, start = self._held
            if control.pan:
                control.pan(to - self.mouse)
            elif start.distance_to(to) > DRAG_DISTANCE:
                self.dragged = control.cargo
        self.mouse = to

    def _grab(self, button: int) -> None:
        control = self._under_mouse(lambda each: each.press or each.entry or each.pan or each.stroke)
        if control and self._came_under_a_double_click(control):
            return
        if control and control.stroke:
            self.move_focus(None)
            self._held, self._stroke = None, (control.name, button, control.stroke(button))
        elif button == pygame.BUTTON_LEFT:
            self.move_focus(control.name if control and control.entry else None)
            self._held = (control, self.mouse) if control else None

    def _came_under_a_double_click(self, control: Control) -> bool:
        name, _spot, when = self._clicked or (control.name, None, 0)
        return name != control.name and self.now - when < DOUBLE_CLICK_MS

    def _release(self) -> None:
        held, cargo, self._held, self.dragged = self._held, self.dragged, None, None
        if cargo is not None:
            if (target := self._under_mouse(lambda each: each.drop)) and target.drop:
                target.drop(cargo)
        elif (
            held
            and (control := self.controls.get(held[0].name))
            and control.press
            and self.hovers(control.rect)
        ):
            self._clicked = (control.name, self.mouse, self.now)
            control.press()

    def _press(self, press: KeyPress) -> None:
        """A key that is held with Alt, Ctrl or Cmd does not do what it does alone."""
        focused, key = self.focused, press.key
        alone = not (press.command or press.alt)
        self._key_was_shortcut = False
        if alone and key == pygame.K_TAB:
            self._step_focus(-1 if press.shift else 1)
        elif focused and focused.entry:
            self._type(focused.entry, press)
        elif alone and focused and focused.press and key in (pygame.K_RETURN, pygame.K_SPACE):
            focused.press()
        elif alone and focused and focused.adjust and key in (pygame.K_LEFT, pygame.K_RIGHT):
            focused.adjust(ARROW_STEPS[key])
        elif shortcut := self._shortcut_for(press):
            self._key_was_shortcut, self.focus = True, None
            shortcut()
        elif alone and key in ARROW_STEPS:
            self._step_focus(ARROW_STEPS[key])

    def _shortcut_for(self, press: KeyPress) -> Action | None:
        keys = [] if press.alt else [press.key, press.symbol]
        if press.command:
            keys = [STAND_INS.get(press.key), *(key for key in keys if key in self.command_keys)]
        found = (self._shortcuts.get((key, shift)) for key in keys if key for shift in (press.shift, False))
        return next(filter(None, found), None)

    def _type(self, entry: TextInput, press: KeyPress) -> None:
        key = press.key
        if entry.saved_by(press) and (save := self._shortcut_for(press)):
            self.move_focus(None)
            save()
        elif key in (pygame.K_RETURN, pygame.K_ESCAPE):
            self.focus = None
            if key == pygame.K_RETURN or entry.submits_on_leaving:
                entry.submit(entry.text)
            elif entry.cancel:
                entry.cancel()
        elif key in (pygame.K_UP, pygame.K_DOWN) and entry.submits_on_leaving:
            self._step_focus(ARROW_STEPS[key])
        else:
            entry.press(press)

    def _step_focus(self, step: int) -> None:
        order = [name for name, each in self.controls.items() if each.focusable]
        if order:
            at = order.index(self.focus) + step if self.focus in order else min(0, step)
            self.move_focus(order[at % len(order)])
