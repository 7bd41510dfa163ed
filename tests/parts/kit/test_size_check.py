from dataclasses import replace

import pytest

from parts.kit.build import build
from parts.kit.request import Request
from parts.kit.run_plan import RunPlan, plan_for
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.errors import KitError


def test_an_engraving_deeper_than_its_floor_is_never_written():
    plan = plan_for(Request({"style": "kids"}, parts=["coin-red"]))
    (coin,) = plan.parts
    size, color, _ = coin.recipe.arguments
    too_deep = replace(
        coin, recipe=replace(coin.recipe, arguments=(size, color, size.height + 0.5))
    )
    with pytest.raises(KitError, match=r"coin-red failed its checks.* 0\.50 mm outside its size"):
        build(RunPlan(replace(plan, parts=(too_deep,))), Workshop(Cache(None), workers=0))
