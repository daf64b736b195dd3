{{ config(connector_properties={'connector': 'hologres', 'more': {'a': 1}}) }}
{% set stage = env_var('STAGE') %}
{% macro shop(table) -%}
  'connector' = 'hologres', 'tablename' = '{{ table }}'
{%- endmacro %}
{{ preamble() }}
CREATE TABLE chosen (id INT{% for name in names %}, {{ name }} STRING{% endfor %}) WITH (
{% if stage == 'prod' %}
  'connector' = 'hologres',
  'sink.write-mode' = '{% if bulk %}COPY_STREAM{% else %}INSERT{% endif %}'
{% else %}
  'connector' = 'print'
{% endif %}
);
CREATE TABLE paired (id INT) WITH ('connector' = 'hologres',
  {% if fast %} 'retry-count' = '1' {% endif %}{% if not fast %} 'retry-count' = '9' {% endif %});
{% for table in tables %}
INSERT INTO {{ table }} SELECT * FROM {{ ref('chosen') }} WHERE tags = '{{1,2},{3,4}}' AND a LIKE '{%';
{% endfor %}
{% if backfill %}
INSERT INTO paired VALUES (1);
{% endif %}
SELECT {% raw %}'{{ kept }}'{% endraw %};
