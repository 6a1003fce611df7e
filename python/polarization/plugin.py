"""The dbt-duckdb plugin, which makes the files in `data/raw/` dbt sources."""

import pandas as pd
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import SourceConfig
from dbt_common.exceptions import DbtRuntimeError

from polarization.errors import InputError
from polarization.paths import raw_dir


class Plugin(BasePlugin):
    def load(self, source_config: SourceConfig) -> pd.DataFrame:
        from polarization.sources.loading import load_source

        try:
            return load_source(raw_dir(), source_config.name)
        except InputError as error:
            raise DbtRuntimeError(str(error)) from error
