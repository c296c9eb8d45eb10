"""A stand-in for zenity: `error TEXT`, or `progress TEXT`, which shows each `# text` it reads."""

import sys
import tkinter as tk
from threading import Thread
from tkinter import messagebox, ttk


def show_progress(window: tk.Tk, text: str) -> None:
    texts = [text]
    label = ttk.Label(window, width=60)
    label.pack(padx=24, pady=(24, 12))
    bar = ttk.Progressbar(window, mode="indeterminate")
    bar.pack(fill="x", padx=24, pady=(0, 24))
    bar.start(15)
    reader = Thread(target=lambda: texts.extend(line[2:].strip() for line in sys.stdin))
    reader.start()

    def refresh() -> None:
        label["text"] = texts[-1]
        window.after(100, refresh if reader.is_alive() else window.destroy)

    refresh()
    window.mainloop()


if __name__ == "__main__":
    kind, text = sys.argv[1:]
    window = tk.Tk()
    window.title("FreeCell")
    if kind == "error":
        window.withdraw()
        messagebox.showerror("FreeCell", text)
    else:
        window.resizable(False, False)
        show_progress(window, text)
