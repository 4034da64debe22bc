"""The public interface as plain data, and what would break a program written against an earlier one."""

import re

import typer
from fastapi import FastAPI

from bot.app.config import Settings
from bot.cli import build_app
from bot.web import api, pages
from tests.support.tree import tree_payload

SUBCOMMAND_TYPES = (1, 2)
_BOUNDS = {"min_value": min, "min_length": min, "max_value": max, "max_length": max}


def slash_commands(nodes=None, path=""):
    """(name, description, options) for each command that can be run."""
    for node in sorted(tree_payload(), key=lambda node: node["name"]) if nodes is None else nodes:
        name, options = f"{path} {node['name']}".strip(), node.get("options", [])
        if options and options[0]["type"] in SUBCOMMAND_TYPES:
            yield from slash_commands(options, name)
        else:
            yield (f"/{name}" if "description" in node else name), node.get("description"), options


def terminal_commands(command=None, path="ladderkeep"):
    """(name, command) for each command that can be run."""
    command = command or typer.main.get_command(build_app())
    if not hasattr(command, "commands"):
        yield path, command
    for name, child in sorted(getattr(command, "commands", {}).items()):
        yield from terminal_commands(child, f"{path} {name}")


def interface():
    """Each entry point's options, by name."""
    found = {name: {each["name"]: _option(each) for each in options} for name, _about, options in slash_commands()}
    for name, command in terminal_commands():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        found[name] = {f"argument {index}": {"required": each.required} for index, each in enumerate(arguments, 1)}
        for each in command.params:
            found[name] |= {flag: {"required": each.required} for flag in each.opts if each not in arguments}
    prefix = Settings.model_config["env_prefix"]
    found["environment"] = {
        field.validation_alias or f"{prefix}{name}".upper(): {"required": field.is_required()}
        for name, field in Settings.model_fields.items()
    }
    return found | dict(web_routes())


def web_routes():
    """Each route, with its parameters if it is the API's, and the fields of all that the API takes and gives."""
    site = FastAPI(openapi_url=None)
    pages.install(site)
    yield from ((_route("GET", route.path), {}) for route in site.routes)
    described = api.document()
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            asked = [each for each in operation["parameters"] if each["in"] != "path"]
            yield _route(method, path), {each["name"]: {"required": each["required"]} for each in asked}
    for name, shape in described["components"]["schemas"].items():
        required = shape.get("required", ()) if name == "NewMatch" else ()
        yield (
            f"API {name}",
            {
                field: {
                    "required": field in required,
                    "type": about.get("type") or about.get("anyOf", [{}])[0].get("type"),
                }
                for field, about in shape.get("properties", {}).items()
            },
        )


def _route(method, path):
    return f"{method.upper()} {re.sub('{.*?}', '*', path)}"


def breaks(old, new):
    for name, options in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        yield from (f"{name}: {option} is gone" for option in options.keys() - new[name].keys())
        for option, now in new[name].items():
            was = options.get(option, now | {"required": False})
            yield from (f"{name}: {option} {problem}" for problem in _narrowed(was, now))


def _option(option):
    kept = {key: option[key] for key in ("type", *_BOUNDS) if key in option}
    choices = {"choices": [choice["value"] for choice in option["choices"]]} if "choices" in option else {}
    return {"required": option.get("required", False), **kept, **choices}


def _narrowed(was, now):
    if now["required"] and not was["required"]:
        yield "is newly required"
    if now.get("type") != was.get("type"):
        yield "has another type"
    if "choices" in now and not ("choices" in was and set(was["choices"]) <= set(now["choices"])):
        yield "has fewer choices"
    for bound, loosest in _BOUNDS.items():
        if bound in now and (bound not in was or loosest(was[bound], now[bound]) != now[bound]):
            yield f"has a tighter {bound}"
