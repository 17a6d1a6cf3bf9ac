// Runs one action after a delay. Starting it again replaces the earlier start.

export class Timer {
  private id: number | undefined;

  constructor(private readonly action: () => unknown) {}

  start(ms: number): void {
    this.cancel();
    this.id = setTimeout(() => this.action(), ms);
  }

  cancel(): void {
    clearTimeout(this.id);
  }
}
