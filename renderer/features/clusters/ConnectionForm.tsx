import {
  Button,
  Checkbox,
  FileInput,
  Group,
  Input,
  NumberInput,
  PasswordInput,
  SegmentedControl,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  UnstyledButton,
} from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import type { ConnectionSettings } from '../../../engine/protocol/clusters.ts';
import { EngineError } from '../../../engine/protocol/errors.ts';
import { attempt } from '../../ui/notices.ts';
import { Failure } from './Failure.tsx';
import { saveConnection } from './routes.ts';

interface Props {
  /** The names in use, which connecting again replaces. */
  taken: readonly string[];
  onSaved: () => Promise<void>;
  onCancel: () => void;
}

interface Part {
  settings: ConnectionSettings;
  edit: (changes: Partial<ConnectionSettings>) => void;
}

export function ConnectionForm({ taken, onSaved, onCancel }: Props) {
  const [name, setName] = useState('');
  const [settings, setSettings] = useState<ConnectionSettings>({ url: '' });
  const [failure, setFailure] = useState<EngineError>();
  const [connecting, setConnecting] = useState(false);
  const edit: Part['edit'] = (changes) => setSettings((old) => ({ ...old, ...changes }));
  const inTheClear = settings.url.startsWith('http:') && Boolean(settings.password || settings.apiKey);

  async function connect() {
    setConnecting(true);
    setFailure(undefined);
    await saveConnection(name.trim(), settings)
      .then(onSaved)
      .catch((error: unknown) => setFailure(EngineError.from(error)));
    setConnecting(false);
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void connect();
      }}
    >
      <Stack gap="sm">
        <Group align="start" gap="xs">
          <TextInput
            label="Address"
            placeholder="https://search.example.com:9200"
            flex={1}
            required
            withAsterisk={false}
            data-autofocus
            value={settings.url}
            onChange={({ target }) => edit({ url: target.value })}
          />
          <TextInput
            label="Name"
            placeholder="prod"
            w={140}
            required
            withAsterisk={false}
            value={name}
            onChange={({ target }) => setName(target.value.toLowerCase())}
          />
        </Group>
        <SignIn settings={settings} edit={edit} />
        {inTheClear && (
          <Checkbox
            label="Allow this secret to cross the network unencrypted"
            checked={settings.allowHttp ?? false}
            onChange={({ target }) => edit({ allowHttp: target.checked })}
          />
        )}
        <Certificates settings={settings} edit={edit} />
        {failure && <Failure>{failure.message}</Failure>}
        <Group justify="space-between" wrap="nowrap" mt={4}>
          <Text size="xs" c="dimmed">
            {taken.includes(name)
              ? `This replaces the connection named ${name}.`
              : 'A connection only reads, until you push a dataset to it.'}
          </Text>
          <Group gap="xs" wrap="nowrap">
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
            <Button type="submit" loading={connecting}>
              Connect
            </Button>
          </Group>
        </Group>
      </Stack>
    </form>
  );
}

const SIGN_INS = ['None', 'Password', 'API key'];

function SignIn({ settings: { username = '', password = '', apiKey = '' }, edit }: Part) {
  const [way, setWay] = useState('None');

  function choose(chosen: string) {
    setWay(chosen);
    edit({ username: undefined, password: undefined, apiKey: undefined });
  }

  return (
    <>
      <Input.Wrapper label="Sign-in" size="xs" labelElement="div">
        <SegmentedControl fullWidth aria-label="Sign-in" data={SIGN_INS} value={way} onChange={choose} />
      </Input.Wrapper>
      {way === 'Password' && (
        <SimpleGrid cols={2} spacing="xs">
          <TextInput
            label="User"
            autoComplete="off"
            value={username}
            onChange={({ target }) => edit({ username: target.value })}
          />
          <PasswordInput
            label="Password"
            size="xs"
            autoComplete="off"
            value={password}
            onChange={({ target }) => edit({ password: target.value })}
          />
        </SimpleGrid>
      )}
      {way === 'API key' && (
        <PasswordInput
          label="Key"
          size="xs"
          autoComplete="off"
          value={apiKey}
          onChange={({ target }) => edit({ apiKey: target.value })}
        />
      )}
    </>
  );
}

const PEM_FILES = [
  ['ca', 'CA certificate', 'The system’s authorities'],
  ['certificate', 'Client certificate', 'None'],
  ['key', 'Client key', 'None'],
] as const;

function Certificates({ settings, edit }: Part) {
  const [open, setOpen] = useState(false);
  const Chevron = open ? IconChevronDown : IconChevronRight;
  const [ca, certificate, key] = PEM_FILES.map(([option, label, placeholder]) => (
    <FileInput
      key={option}
      size="xs"
      clearable
      label={label}
      placeholder={placeholder}
      clearButtonProps={{ 'aria-label': `Remove the ${label}` }}
      onChange={(file) => attempt('Reading the file', async () => edit({ [option]: await file?.text() }))}
    />
  ));
  return (
    <>
      <UnstyledButton fz="xs" fw={500} aria-expanded={open} onClick={() => setOpen(!open)}>
        <Group gap={4} component="span">
          <Chevron size={14} /> Certificates and timeout
        </Group>
      </UnstyledButton>
      <SimpleGrid cols={2} spacing="xs" display={open ? undefined : 'none'}>
        {ca}
        <NumberInput
          label="Timeout"
          suffix=" s"
          min={1}
          max={3600}
          value={settings.timeoutSeconds ?? 60}
          onChange={(value) => edit({ timeoutSeconds: Number(value) || undefined })}
        />
        {certificate}
        {key}
      </SimpleGrid>
    </>
  );
}
