"""The sizes of the pool's joints, in millimetres. `--scale` changes none of them.

Every catch is a dovetail that is entered from the side. Its sloping faces print with no bridge,
and a pull on the joint does not push it back out.

The water and the board's notches and legs never change. The clearance goes into the board's slots,
the lid, the trampoline's sockets and the inserts, so that one new part fixes a bad fit.
"""

import math

from parts.settings.print_limits import PrintLimits

#: Above the board's underside: the top of the clips and the ladder, and the trampoline's underside.
CLIP_HEIGHT = 3.2
TRAMPOLINE_LEVEL = 9.2
#: From the water's edge to the inside of the wall, which leaves the board a strip before each slot.
WALL_SETBACK = 1.8
#: The upright top of the wall.
NECK = 4.6

#: A clip: a tongue on the wall goes up through a slot in the board, and springs into a dovetail.
TONGUE_WIDTH = 9.6
TONGUE_ROOT = 6.0
DOVETAIL_DEPTH = 0.9

#: The lid: two toes go into notches at one end, and a nose on a spring into one at the other.
NOTCH_WIDTH = 8.0
NOTCH_MOUTH = 3.6
HOOK_HEIGHT = 2.2
TOE = 1.7
NOSE = 1.1
#: The rim stiffens the lid. It is four lines wide, so it prints solid.
RIM_WIDTH = 1.7
#: Six lines round the plank's cut-out, where it is twisted as well as bent.
PLANK_RIM_WIDTH = 2.5
#: A little wider behind the ladder, where it is bent most.
LADDER_RIM_WIDTH = 1.95
#: The spring spans a cut-out in the lid's edge. The rim behind it limits its travel.
SPRING_THICKNESS = 1.3
SPRING_HEIGHT = 2.8
SPRING_LENGTH = 52.0
SPRING_TRAVEL = 1.5
TAB_THICKNESS = 2.6
TAB_WIDTH = 10.0
TAB_HEIGHT = 9.0
#: How far the tab leans out beyond the lid's edge.
TAB_LEAN = 3.0

#: The trampoline presses onto a peg on each leg.
LEG_RADIUS = 2.4
PEG_RADIUS = 1.5
PEG_HEIGHT = 3.2
BOSS_RADIUS = 2.6
BOSS_HEIGHT = PEG_HEIGHT + 1.4


def board_thickness(limits: PrintLimits, is_split: bool) -> float:
    """A whole board just covers the lid's hooks. Segments need more, for their tapered joints."""
    return CLIP_HEIGHT if is_split else limits.whole_layers(HOOK_HEIGHT + 0.2)


def tongue_thickness(limits: PrintLimits) -> float:
    return max(1.2, limits.wall)


def nose_reach(clearance: float) -> float:
    """How far the nose reaches into its notch, with the lid centred.

    The lid can slide away from it by the clearance. Half of that is made up here; a printer that
    needs a wide clearance prints fat, which makes up the rest.
    """
    return 0.8 + clearance / 2


def rim_height(span: float, limits: PrintLimits) -> float:
    """For a lid this long. The rim's stress goes with its span over the square of its height."""
    return limits.whole_layers(0.51 * math.sqrt(span))


def lid_plate(limits: PrintLimits) -> float:
    return limits.whole_layers(0.8)


def picture_height(limits: PrintLimits) -> float:
    """Enough to hide the colour beneath it."""
    return limits.whole_layers(0.6)
