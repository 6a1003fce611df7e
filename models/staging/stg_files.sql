select
    path::varchar as path,
    sha256::varchar as sha256
from {{ raw_input('files', 'sample_files') }}
