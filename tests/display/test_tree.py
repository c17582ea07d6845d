import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

from nltkclf.display.tree import Box, Diagram


def random_boxes(seed):
    rng, boxes, line = random.Random(seed), [Box(-1, "", "root")], [0]
    for place in range(1, 40):
        line = line[: rng.randint(1, len(line))]
        texts = (rng.choice("x字") * rng.randrange(1, 70) for _ in range(3))
        boxes.append(Box(line[-1], *texts))
        line.append(place)
    return boxes


@pytest.mark.parametrize("seed", range(5))
def test_boxes_stay_apart_and_inside(seed):
    diagram = Diagram(random_boxes(seed))
    for one, other in combinations(diagram.boxes, 2):
        beside = one.x + one.width <= other.x or other.x + other.width <= one.x
        assert beside or abs(one.y - other.y) >= one.height
    for box in diagram.boxes:
        assert box.x + box.width <= diagram.width
        assert box.height / 2 <= box.y <= diagram.height - box.height / 2


def test_a_line_joins_a_box_to_its_parent():
    diagram = Diagram([Box(-1, "", "a"), Box(0, "x", "b"), Box(0, "y", "c")])
    root, _, last = diagram.boxes
    corners = diagram.line(last)
    assert (corners[0], corners[-1]) == ((root.x + root.width, root.y), (last.x, last.y))


def test_the_svg_holds_users_text_as_text():
    image = Diagram([Box(-1, "", "<script>"), Box(0, "$a$ & <span>", "\x00", shade=9)]).svg()
    root = ElementTree.fromstring(image)
    texts = ["".join(text.itertext()) for text in root.findall("{*}text")]
    assert texts == ["<script>", "$a$ & <span>", "\\x00"]
    assert not root.findall(".//{*}span")
