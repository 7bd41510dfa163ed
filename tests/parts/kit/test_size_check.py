from dataclasses import replace

import pytest

from parts.kit.files import kit_files
from parts.kit.request import Request, plan_for
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.errors import KitError


def test_an_engraving_deeper_than_its_floor_is_never_written():
    plan, _ = plan_for(Request({"style": "kids"}, parts=["coin-red"]), None)
    (coin,) = plan.parts
    size, color, _ = coin.recipe.arguments
    too_deep = replace(
        coin, recipe=replace(coin.recipe, arguments=(size, color, size.height + 0.5))
    )
    with pytest.raises(KitError, match=r"coin-red failed its checks.* 0\.50 mm outside its size"):
        kit_files(replace(plan, parts=(too_deep,)), Workshop(Cache(None), workers=0))
