// The build replaces this module with the code that ajv generates for it, so that no command compiles a schema.
import { Ajv } from 'ajv';
import schema from '../../../schemas/stored.schema.json' with { type: 'json' };
import type { RecordKind } from './record-types.js';

const ajv = new Ajv({ strict: false }).addSchema(schema, 'stored');

export const fitsSchema = (kind: RecordKind, record: unknown): boolean =>
  ajv.validate(`stored#/properties/${kind}`, record);
