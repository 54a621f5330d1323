"""CPU time of the frames of the editor and the list of courses. Run: python -m tests.benchmarks.editor"""

import os
import tempfile
import time
from statistics import median


def main():
    import pygame
    from pygame import Event

    from roborally.courses import editing
    from roborally.courses.course import Course
    from roborally.courses.library import built_in
    from roborally.engine.geometry import Direction
    from roborally.ui.editor.screen import open_editor
    from tests.ui.driver import Driver
    from tests.ui.editing import pixel

    def report(what, frames):
        times = []
        for events in frames:
            began = time.thread_time()
            if window.send(*events, ms=16):
                times.append(1000 * (time.thread_time() - began))
            time.sleep(0.016)
        print(f"{what:<28}median {median(times):5.1f} ms, worst {max(times):5.1f} ms, of {len(times)} frames")

    def strokes():
        for row in range(1, 11):
            yield [Event(pygame.MOUSEBUTTONDOWN, pos=pixel(window, (0, row)), button=1)]
            yield from ([Event(pygame.MOUSEMOTION, pos=pixel(window, (x, row)))] for x in range(1, 12))
            yield [Event(pygame.MOUSEBUTTONUP, pos=pixel(window, (11, row)), button=1)]
            yield from [[]] * 20

    def pages():
        for key in [pygame.K_o] + [pygame.K_PAGEDOWN] * (len(built_in()) // 10):
            yield [Event(pygame.KEYDOWN, key=key, mod=0), Event(pygame.KEYUP, key=key)]
            yield from [[]] * 12

    window, largest = Driver(), editing.blank_board()
    for side in (Direction.N, Direction.E) * 64:
        largest = editing.move_edge(largest, side, 1)
    for board in (editing.blank_board(), largest):
        window.app.app_state.edit(None)
        open_editor(window.app.app_state, Course("Benchmark", board))
        window.send()
        report(f"drawing belts on {board.width}×{board.height}", strokes())
    report(f"leafing through {len(built_in())} courses", pages())
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            dict.fromkeys(
                ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), folder
            ),
            SDL_VIDEODRIVER="dummy",
        )
        main()
