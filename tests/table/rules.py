from msgspec.structs import replace

from roborally.courses.library import load


def course_with(*rules, **changes):
    course = load("Ring Road")
    return replace(course, name="Trial", board=replace(course.board, rules=rules), **changes)
