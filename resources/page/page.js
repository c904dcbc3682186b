// Every step is already in the page, as a section. This only chooses the one in sight.
"use strict";
document.documentElement.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
  const steps = [...document.querySelectorAll("section")];
  const last = steps.length - 1;
  const [back, play, forward, slider, spoken] =
    ["back", "play", "forward", "slider", "spoken"].map((id) => document.getElementById(id));
  let position = 0;
  let timer = null;

  function show(wanted) {
    steps[position].classList.remove("shown");
    position = Math.min(Math.max(wanted, 0), last);
    steps[position].classList.add("shown");
    slider.value = position;
    slider.setAttribute("aria-valuetext", steps[position].querySelector("h2").textContent);
    // A button that is really disabled would lose the keyboard's focus.
    back.setAttribute("aria-disabled", position === 0);
    forward.setAttribute("aria-disabled", position === last);
  }

  // A screen reader could not keep up with Play, so it is told only where the page comes to rest.
  function stopAt(wanted) {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
    show(wanted);
    const words = steps[position].querySelectorAll("h2, .sentence");
    spoken.textContent = [...words].map((part) => part.textContent).join(". ");
  }

  function playFrom(wanted) {
    if (wanted >= last) return stopAt(last);
    play.textContent = "Pause";
    show(wanted);
    timer = setTimeout(() => playFrom(position + 1), Number(steps[position].dataset.milliseconds));
  }

  function toggle() {
    if (timer !== null) stopAt(position);
    else playFrom(position === last ? 0 : position + 1);
  }

  const keys = {
    ArrowLeft: () => stopAt(position - 1),
    ArrowRight: () => stopAt(position + 1),
    Home: () => stopAt(0),
    End: () => stopAt(last),
    " ": toggle,
  };
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!(event.key in keys) || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  back.addEventListener("click", keys.ArrowLeft);
  forward.addEventListener("click", keys.ArrowRight);
  play.addEventListener("click", toggle);
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  show(slider.valueAsNumber);
});
