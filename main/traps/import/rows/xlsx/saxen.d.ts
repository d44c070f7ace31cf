declare module 'saxen' {
  export class Parser {
    on(
      event: 'openTag',
      listener: (name: string, attributes: () => Record<string, string | undefined> | false) => void,
    ): this;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (value: string) => void): this;
    on(event: 'error', listener: () => void): this;
    write(chunk: string): this;
    end(): void;
  }
}
