// The build replaces this module with the code that ajv generates for it, which starts several times faster.
import { Ajv, type ValidateFunction } from 'ajv';
import schema from '../../schemas/policy.schema.json' with { type: 'json' };

export const validate: ValidateFunction = new Ajv({ allErrors: true, verbose: true, strict: false }).compile(schema);
