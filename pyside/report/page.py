"""Self-contained HTML pages, in which users' text stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def render_page(template: str, **context: object) -> str:
    """Fill a template from ``pyside/report/templates``. Every value is escaped."""
    environment = Environment(
        loader=PackageLoader("pyside.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(context)
