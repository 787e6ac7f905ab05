"""The whole build."""

from pathlib import Path

import luigi

from askschema.errors import AskSchemaError
from pipeline.domain.locations import domain_name
from pipeline.tasks.base import DomainTask, Stage
from pipeline.tasks.notify import Notify
from pipeline.tasks.report import Report

LAST_STAGES: tuple[type[Stage], ...] = (Report, Notify)


class Build(DomainTask, luigi.WrapperTask):
    """Every stage of a domain, or of several: `--domain restaurants,people`."""

    def requires(self) -> list[Stage]:
        domains = [self.domain] if Path(self.domain).exists() else self.domain.split(",")
        return self.for_domains(domains)

    def for_domains(self, domains: list[str]) -> list[Stage]:
        if len(domains) > 1 and (self.source or self.evaluation):
            raise AskSchemaError("--source and --evaluation are for one domain. Build each of them on its own.")
        if len(set(map(domain_name, domains))) < len(domains):
            raise AskSchemaError("Two of these domains have the same name, so they would share outputs. Rename one.")
        return [self.clone(stage, domain=domain) for domain in domains for stage in LAST_STAGES]
