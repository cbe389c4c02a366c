// The engine reads files by range, which a browser allows only in a worker.
import { fileFromBlob, openSession, problemOf } from 'sulcus/browser';

const opening = openSession();

async function study(files: File[]): Promise<string> {
  const session = await opening;
  session.remove();
  await session.add(files.map((file) => fileFromBlob(file.name, file)));
  const { metrics, digest } = await session.run('motor-imagery/original');
  return `Trials named correctly: ${String(metrics['six.k9.imagined.correct'])}. Digest: ${digest}`;
}

onmessage = async ({ data }: MessageEvent<File[]>) => {
  postMessage(await study(data).catch((error: unknown) => problemOf(error).message));
};
