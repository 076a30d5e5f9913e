"""What every test shares: the real wikis, repeatable property tests, and no silent skips in CI."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.shared import WITHOUT_SHARED

os.environ["TABLEKEEP_MEANING"] = "0"  # Only the tests of meaning load the model.
pytest_plugins = ["tests.support.browser", "tests.support.tables", "tests.support.wikis"]

settings.register_profile(
    "tablekeep", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("tablekeep")


def _fail_if_skipped(report):
    skipped = report.skipped and not hasattr(report, "wasxfail") and WITHOUT_SHARED not in report.longrepr[2]
    if skipped and os.environ.get("TABLEKEEP_NO_SKIP") == "1":
        report.outcome = "failed"
        report.longrepr = f"TABLEKEEP_NO_SKIP=1, and this was skipped. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
