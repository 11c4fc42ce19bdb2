import type { Notice, NoticeKind } from '../../model/plan.js';
import type { Text } from '../../model/wording/text.js';

export type Wording = Pick<Notice, 'kind' | 'statement' | 'advice'>;

export interface InProfile {
  session: string;
  profile: string;
}

export function says(kind: NoticeKind, statement: Text, advice?: Text): Wording {
  return { kind, statement, advice };
}
