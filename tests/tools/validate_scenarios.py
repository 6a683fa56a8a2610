"""Prints "valid" or "invalid" and the name of each scenario, by the schema on standard input."""
import json
import sys

import jsonschema

schema = json.load(sys.stdin)
validator = jsonschema.validators.validator_for(schema)
validator.check_schema(schema)
for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        error = jsonschema.exceptions.best_match(validator(schema).iter_errors(json.load(file)))
    print(f"valid {path}" if error is None else f"invalid {path}: {error.message[:200]}")
