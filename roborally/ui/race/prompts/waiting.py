"""The console while nothing moves and nothing is asked."""

from roborally.presenter.panels.confirmed import confirmed_program
from roborally.presenter.panels.waiting import waiting_message
from roborally.presenter.race import RacePresenter
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_panel
from roborally.ui.race.keys import box_for, button_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.note import draw_note
from roborally.ui.race.panels.phase import draw_registers
from roborally.ui.race.prompts.base import draw_actions


def draw_waiting(ui: Ui, layout: Layout, race: RacePresenter) -> None:
    context, message = race.context, box_for(waiting_message(race.context))
    if not (program := confirmed_program(context, race.prompts)):
        draw_panel(ui, layout.console, message)
        return
    draw_registers(ui, layout.registers, layout, context, program.robot)
    if not layout.tray:
        draw_note(ui, layout.note, program.note)
    draw_panel(ui, layout.hand, message)
    draw_actions(ui, context, layout.actions, program.switch, button_for(program.confirmed))
