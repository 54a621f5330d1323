"""Course rules that hand out more Options."""

from roborally.engine.amendments import CourseRule, Service
from roborally.engine.game import Game, Rule
from roborally.engine.holding import draw_option
from roborally.engine.option_events import OptionDrawn, OptionsShuffled
from roborally.engine.questions import AskOption, Pick
from roborally.engine.reasons import AtStart

DRAFT = "draft"
DRAFTED = 3


class StartingOption(CourseRule):
    """Each robot starts with an Option."""

    name = "starting_option"
    hands_out_options = True

    def set_up(self, game: Game) -> Rule:
        for robot in game.state.in_dock_order():
            if robot.racing:
                yield from game.explaining(draw_option(game, robot.seat), OptionDrawn, AtStart())


class OptionDraft(CourseRule):
    """Each robot draws three Options before the start, and keeps one."""

    name = "option_draft"
    hands_out_options = True

    def set_up(self, game: Game) -> Rule:
        deck, questions = game.state.option_deck, []
        for robot in game.state.in_dock_order():
            if robot.racing and deck:
                picks, deck = tuple(map(Pick, deck[:DRAFTED])), deck[DRAFTED:]
                questions.append(AskOption(robot.seat, DRAFT, picks, picks[:1], fewest=1))
        if not questions:
            return
        drawn = tuple(pick.option for question in questions for pick in question.picks)
        choices = dict((yield from game.ask([each for each in questions if len(each.picks) > 1])))
        yield OptionsShuffled(deck + drawn)
        for question in questions:
            if game.robot(question.seat).racing:
                option = question.settle(choices.get(question)).picks[0].option
                yield game.because(OptionDrawn(question.seat, option), AtStart())


class OptionSites(CourseRule):
    """Sites give one more Option, and repair nothing."""

    name = "option_sites"
    hands_out_options = True

    def service(self, service: Service) -> Service:
        return Service(repairs=0, options=service.options + 1)
