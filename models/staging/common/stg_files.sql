select
    path::varchar as path,
    sha256::varchar as sha256,
    {% if target.name == 'sample' %}
        null::varchar as kind,
        'shipped' as origin,
        'used' as status,
        null::varchar as reason,
        null::varchar as stated
    {% else %}
        kind::varchar as kind,
        origin::varchar as origin,
        status::varchar as status,
        reason::varchar as reason,
        stated::varchar as stated
    {% endif %}
from {{ raw_input('files', 'sample_files') }}
