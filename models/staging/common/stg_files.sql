select
    path::varchar as path,
    sha256::varchar as sha256,
    {{ 'null' if target.name == 'sample' else 'kind' }}::varchar as kind
from {{ raw_input('files', 'sample_files') }}
