"""Ends a run with the ratios, since only times taken side by side mean anything."""

from collections import defaultdict

from benchmarks import growth


def pytest_terminal_summary(terminalreporter, config):
    _report_groups(terminalreporter, config._benchmarksession.benchmarks)
    _report_growth(terminalreporter)


def _report_groups(terminal, benchmarks):
    """List the benchmarks that went through `timing.timed`."""
    groups = defaultdict(list)
    for benchmark in benchmarks:
        if benchmark.stats and "side" in benchmark.extra_info:
            groups[benchmark.group].append(benchmark)
    if groups:
        terminal.section("speed against the fastest peer")
    for group, members in groups.items():
        peers = [each.stats.min for each in members if each.extra_info["side"] == "peer"]
        terminal.line(group, bold=True)
        for each in sorted(members, key=lambda each: (each.extra_info["side"], each.stats.min)):
            info = each.extra_info
            ratio = f"{min(peers) / each.stats.min:7.2f}x" if peers else ""
            error = f"  error {info['error']:.0e}" if "error" in info else ""
            name = f"{info['side']}: {info['name']}"
            terminal.line(f"  {name:<42}{each.stats.min * 1e3:11.3f} ms{ratio}{error}")


def _report_growth(terminal):
    """List the jobs that recorded a `growth.Growth`."""
    passed = terminal.stats.get("passed", [])
    jobs = [value for test in passed for name, value in test.user_properties if name == "growth"]
    if jobs:
        terminal.section("growth")
        terminal.line(growth.HEADING)
    for job in sorted(jobs, key=lambda job: -job.seconds_lost):
        terminal.line(str(job))
