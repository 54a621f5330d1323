"""The tables that the cups and the daily race open."""

from datetime import date

from roborally.courses import daily
from roborally.courses.cups import CupRace
from roborally.table.challenge import Challenge
from roborally.table.plans import Plan


def cup_plan(race: CupRace) -> Plan:
    return Plan(race.course, race.settings, race.cup.bots, start_at=1, challenge=Challenge(race.par))


def daily_plan(day: date, par: int) -> Plan:
    challenge = Challenge(par, day, daily.deals_of(day))
    return Plan(daily.course_of(day), daily.SETTINGS, daily.BOTS, start_at=1, challenge=challenge)
