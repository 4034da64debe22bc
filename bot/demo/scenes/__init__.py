"""The demo club's history. Each module has `async def seed(stage)`, and an `ORDER`: lower runs first."""

import importlib
import pkgutil

from bot.demo.stage import Stage


async def seed_all(stage: Stage) -> None:
    scenes = [importlib.import_module(module.name) for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    for scene in sorted(scenes, key=lambda scene: scene.ORDER):
        await scene.seed(stage)
