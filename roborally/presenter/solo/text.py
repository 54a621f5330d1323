"""What is said about the cups and the daily race."""

from concurrent.futures import Future
from datetime import date, datetime, timedelta
from math import ceil

from roborally.courses.cups import Cup, CupRace, cup_races
from roborally.presenter.solo.progress import Attempt, Progress
from roborally.words import _, ngettext


def cup_name(cup: Cup) -> str:
    return {
        "apprentice": _("Apprentice Cup"),
        "conveyor": _("Conveyor Cup"),
        "foundry": _("Foundry Cup"),
        "gadget": _("Gadget Cup"),
        "midnight": _("Midnight Cup"),
        "team": _("Team Cup"),
    }[cup.id]


def rivals(cup: Cup) -> str:
    return {
        "apprentice": _("Against three easy bots."),
        "conveyor": _("Against two easy bots and a normal one."),
        "foundry": _("Against an easy bot and two normal ones."),
        "gadget": _("Against three normal bots."),
        "midnight": _("Against two normal bots and a hard one."),
        "team": _("With a hard bot, against two more."),
    }[cup.id]


def place_in_cup(race: CupRace) -> str:
    return _("{cup} · race {number} of {races}").format(
        cup=cup_name(race.cup), number=race.number, races=len(race.cup.races)
    )


def medals_won(won: int, races: int) -> str:
    return _("{won} of {races} medals").format(won=won, races=races)


def cup_standing(progress: Progress, cup: Cup) -> str:
    if trophy := progress.trophy(cup):
        return {"bronze": _("Bronze trophy"), "silver": _("Silver trophy"), "gold": _("All gold")}[trophy]
    return medals_won(sum(progress.medal(race) is not None for race in cup.races), len(cup.races))


def invitation(progress: Progress) -> str:
    """For the menu."""
    won = len(progress.cup_medals())
    if not won:
        return _("Six cups, sixty puzzles and a daily race")
    if not (race := progress.next_race()):
        return _("Every cup is gold. Try the daily race")
    return _("{medals} · next: {course}").format(
        medals=medals_won(won, len(cup_races())), course=race.course.name
    )


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def streak(days: int) -> str:
    if not days:
        return _("Win a medal to start a streak")
    return ngettext("{count} day in a row", "{count} days in a row", days).format(count=days)


def week_up_to(last: date) -> dict[date, str]:
    names = (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun"))
    days = (date.fromordinal(max(1, last.toordinal() - back)) for back in reversed(range(7)))
    return {day: names[day.weekday()] for day in days}


def time_left(now: datetime) -> str:
    midnight = datetime.combine(now.date() + timedelta(1), datetime.min.time())
    hours = ceil((midnight - now) / timedelta(hours=1))
    if hours == 1:
        return _("The last hour")
    return ngettext("{count} hour left", "{count} hours left", hours).format(count=hours)


def daily_note(attempt: Attempt | None, par: Future[int]) -> str:
    """Until the day's race is over."""
    if attempt:
        return _("Your first try is the one that counts, and it is unfinished.")
    if not par.done():
        return _("The same cards and rivals for everyone. Working out the par…")
    if error := par.exception():
        return str(error)
    sentence = _("The same cards and rivals for everyone. The par is {par}, and only your first try counts.")
    return sentence.format(par=par.result())


def daily_result(attempt: Attempt) -> str:
    if not attempt.rounds:
        return _("Did not get home (par {par})").format(par=attempt.par)
    sentence = {
        "gold": _("Gold in {rounds} (par {par})"),
        "silver": _("Silver in {rounds} (par {par})"),
        "bronze": _("Bronze in {rounds} (par {par})"),
        None: _("Home in {rounds}, with help (par {par})"),
    }[attempt.medal]
    return sentence.format(rounds=rounds(attempt.rounds), par=attempt.par)


def line_to_share(day: date, attempt: Attempt) -> str:
    return f"RoboRally {day.isoformat()} · {attempt.course} · {daily_result(attempt)}"
