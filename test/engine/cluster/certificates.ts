import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new authority, and two certificates from it: a server's for 127.0.0.1, and a client's. */
export function makeCertificates() {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'aggscope-tls-'));
  const issue = (name: string, ...flags: string[]) => {
    const key = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';
    const command = `req -x509 ${key} -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    execFileSync('openssl', [...command.split(' '), ...flags], { cwd: folder.path, stdio: 'ignore' });
    const read = (extension: string) => readFileSync(join(folder.path, `${name}.${extension}`), 'utf8');
    return { cert: read('pem'), key: read('key') };
  };
  const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];
  return {
    ca: issue('ca').cert,
    server: issue('server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1'),
    client: issue('client', ...signed),
  };
}
