"""Write the sample's seeds again: `python -m polarization.sample`."""

from polarization.common.paths import project_dir
from polarization.sample import write

write(project_dir() / "seeds" / "sample")
