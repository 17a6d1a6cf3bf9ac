"""One Open edX course on loopback: python open_edx.py PORT PEGBOARD_URL.

The LTI views are Open edX's own, from lti-consumer-xblock. This file stands in for the rest of its
LMS: who is enrolled, the course's page and its gradebook. It keeps its database where it is run.
"""

import sys
from types import SimpleNamespace

import django
from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path
from django.utils.html import format_html

PORT, PEGBOARD = sys.argv[1:]
BLOCK = "block-v1:School+7B+2027+type@lti_consumer+block@python"
PEOPLE = {
    1: ("Haruka Ito", "instructor"),
    2: ("Ada Okafor", "student"),
    3: ("Zoë O’Brien", "student"),  # noqa: RUF001
}

urlpatterns = []
gradebook: dict[str, float] = {}


def subject(number: int) -> str:
    return f"00000000-0000-4000-8000-{number:012}"


def address(number: int) -> str:
    return f"person{number}@school.example"


def start_django() -> None:
    settings.configure(
        SECRET_KEY="only for tests",
        ALLOWED_HOSTS=["localhost"],
        ROOT_URLCONF=__name__,
        USE_TZ=True,
        INSTALLED_APPS=[
            *(f"django.contrib.{name}" for name in ["auth", "contenttypes", "sessions"]),
            "config_models",
            "lti_consumer",
        ],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "edx_django_utils.cache.middleware.RequestCacheMiddleware",
        ],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "open-edx.db"}},
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
        ],
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        STATIC_URL="/static/",
        LMS_ROOT_URL=f"http://localhost:{PORT}",
        PLATFORM_NAME="Open edX",
        USAGE_ID_PATTERN=r"(?P<usage_id>block-v1:[^/]+)",
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"console": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["console"], "level": "WARNING"},
        },
    )
    django.setup()


def stand_in_for_lms() -> None:
    """The package reaches the LMS through `compat`, and through Django's table of users."""
    from lti_consumer.plugin import compat, views
    from opaque_keys.edx.keys import UsageKey

    def record(name: str, score: float, *_: object) -> None:
        gradebook[name] = score

    location = UsageKey.from_string(BLOCK)
    block = SimpleNamespace(
        scope_ids=SimpleNamespace(usage_id=location),
        context_id=str(location.course_key),
        display_name="Python",
        lti_1p3_passport_id="",
        has_score=True,
        weight=100,
        is_past_due=lambda: False,
        max_score=lambda: 100,
        set_user_module_score=record,
    )
    names = {subject(number): name for number, (name, _) in PEOPLE.items()}
    compat.load_enough_xblock = compat.load_block_as_user = lambda _: block
    compat.get_user_from_external_user_id = names.get
    compat.user_has_studio_write_access = lambda *_: True
    compat.merge_course_forum_roles = lambda *_: None
    compat.get_course_members = lambda _: {
        number: {"id": number, "name": name, "email": address(number), "roles": [role]}
        for number, (name, role) in PEOPLE.items()
    }
    views.LtiNrpsContextMembershipViewSet.attach_external_user_ids = lambda _, members: [
        member.update(external_id=subject(number)) for number, member in members.items()
    ]


def add_pegboard() -> str:
    """Does what a course's author does in Studio, and gives the configuration's id."""
    from lti_consumer import models
    from opaque_keys.edx.keys import UsageKey

    location = UsageKey.from_string(BLOCK)
    models.CourseAllowPIISharingInLTIFlag.objects.create(
        course_id=location.course_key, enabled=True
    )
    return models.LtiConfiguration.objects.create(
        version="lti_1p3",
        config_store="CONFIG_ON_DB",
        location=location,
        lti_1p3_passport=models.Lti1p3Passport.objects.create(
            lti_1p3_client_id="pegboard", lti_1p3_tool_keyset_url=f"{PEGBOARD}/lti/keys"
        ),
        lti_1p3_oidc_url=f"{PEGBOARD}/lti/login",
        lti_1p3_launch_url=f"{PEGBOARD}/lti/launch",
        lti_advantage_deep_linking_launch_url=f"{PEGBOARD}/lti/launch",
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_enable_nrps=True,
        lti_advantage_ags_mode="programmatic",
    ).config_id


def add_pages(configuration: str) -> None:
    from lti_consumer import api
    from lti_consumer.data import Lti1p3LaunchData

    def launch(number: int) -> Lti1p3LaunchData:
        name, role = PEOPLE[number]
        return Lti1p3LaunchData(
            config_id=configuration,
            user_id=number,
            external_user_id=subject(number),
            user_role=role,
            name=name,
            email=address(number),
            resource_link_id=BLOCK,
            context_id="course-v1:School+7B+2027",
            context_title="7B Computing",
            context_type=["course_offering"],
        )

    def course(_: HttpRequest, number: int) -> HttpResponse:
        start = api.get_lti_1p3_content_url(launch(number))
        page = '<a href="{0}">Open here</a><iframe src="{0}" width="100%" height="700"></iframe>'
        return HttpResponse(format_html(page, start))

    def studio(_: HttpRequest) -> HttpResponse:
        start = api.get_lti_1p3_launch_start_url(launch(1), deep_link_launch=True)
        page = '<iframe src="{}" width="100%" height="700"></iframe>'
        return HttpResponse(format_html(page, start))

    urlpatterns.extend(
        [
            path("api/", include("lti_consumer.plugin.urls")),
            path("course/<int:number>", course),
            path("studio", studio),
            path("details", lambda _: JsonResponse(api.get_lti_1p3_launch_info(launch(1)))),
            path("gradebook", lambda _: JsonResponse(gradebook)),
        ]
    )


start_django()
stand_in_for_lms()
call_command("migrate", verbosity=0, skip_checks=True)
add_pages(add_pegboard())
call_command("runserver", f"127.0.0.1:{PORT}", use_reloader=False, skip_checks=True)
