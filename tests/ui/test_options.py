import pygame

from roborally.engine.options import OPTIONS
from roborally.presenter.text.options import every_option, option_icon
from roborally.ui.kit.art import sprite


def test_every_option_has_words():
    assert every_option().keys() == OPTIONS.keys()


def test_every_option_has_an_icon_whose_shape_is_its_own_when_small():
    shapes = [pygame.mask.from_surface(sprite(option_icon(name), 20)) for name in OPTIONS]
    for at, shape in enumerate(shapes):
        for other in shapes[:at]:
            differing = shape.count() + other.count() - 2 * shape.overlap_area(other, (0, 0))
            assert differing > 40
