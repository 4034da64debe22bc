"""Generated requests, well formed and not, against the OpenAPI document."""

import asyncio

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from bot.features.web import keys
from bot.web import backend
from tests.support import web
from tests.support.leagues import add_league

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
SIDES = [[["Otter"], ["Marten"]], [["Otter", "Stoat"], ["Marten", "Vole"]]]


async def test_no_request_gets_a_server_error_or_an_undocumented_answer(club, cup, monkeypatch):
    monkeypatch.setattr(backend, "WRITE_BURST", 10_000)
    await add_league(club, "Otter, Marten, Stoat")
    headers = {"Authorization": f"Bearer {await keys.create(club.core, club.operator, 'Fuzz')}"}
    statuses = {}

    def run(url, session):
        schema = schemathesis.openapi.from_dict(session.get(f"{url}/api/v1/openapi.json").json())
        for operation in (each.ok() for each in schema.get_all_operations()):
            cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

            @settings(
                max_examples=60 if operation.method == "post" else 8,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(cases, st.sampled_from([*SIDES, SIDES[0], None]))
            def ask(case, sides):
                # Random addresses, ids and names would only ever be refused.
                if sides:
                    case.path_parameters = dict.fromkeys(case.path_parameters, 1) | {"address": "-"}
                    if isinstance(case.body, dict):
                        case.body = case.body | {"sides": sides}
                answer = case.call(url, session, headers=headers)
                case.validate_response(answer, checks=CHECKS)
                statuses.setdefault(case.operation.label, set()).add(answer.status_code)

            ask()

    async with web.serving(club.core) as url:
        with requests.Session() as session:
            session.trust_env = False
            await asyncio.to_thread(run, url, session)
    assert [label for label, got in statuses.items() if not got & {200, 201}] == []
    assert {404, 422} <= set().union(*statuses.values())
