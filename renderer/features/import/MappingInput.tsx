import { Textarea } from '@mantine/core';
import { useState } from 'react';
import { EngineError } from '../../../engine/protocol/errors.ts';
import { isJsonObject, parseJson, type JsonObject } from '../../../engine/protocol/json.ts';
import { printJson } from '../request/print.ts';

interface Props {
  mapping?: JsonObject;
  onChange: (mapping: JsonObject | undefined) => void;
  onValidity: (isValid: boolean) => void;
}

function parseMapping(text: string): JsonObject | undefined {
  if (text.trim() === '') return undefined;
  const mapping = parseJson(text);
  if (!isJsonObject(mapping)) throw new Error('A mapping is an object.');
  return mapping;
}

/** The mapping as text. The types that are chosen above the columns appear in it. */
export function MappingInput({ mapping, onChange, onValidity }: Props) {
  const [typed, setTyped] = useState<{ text: string; fault?: string }>();
  const edit = (text: string) => {
    let fault;
    try {
      onChange(parseMapping(text));
    } catch (error) {
      fault = EngineError.from(error).message;
    }
    setTyped({ text, fault });
    onValidity(!fault);
  };
  return (
    <Textarea
      label="Mapping"
      description="Fields that it does not name are inferred."
      placeholder={'{"properties": {\n  "zip": {"type": "keyword"}\n}}'}
      autosize
      minRows={8}
      spellCheck={false}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 11 } }}
      value={typed?.text ?? (mapping ? printJson(mapping) : '')}
      error={typed?.fault}
      onChange={({ currentTarget }) => edit(currentTarget.value)}
      onBlur={() => typed?.fault ?? setTyped(undefined)}
    />
  );
}
