"""A lifecycle node that the operator starts, pauses and stops."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.lifecycle import LifecycleNodeMixin, TransitionCallbackReturn
from std_srvs.srv import Trigger

from hrl_control.nodes.base import TaskNode

SUCCESS, FAILURE = TransitionCallbackReturn.SUCCESS, TransitionCallbackReturn.FAILURE


class ManagedNode(LifecycleNodeMixin, TaskNode):
    """It configures itself. hrl/start, pause and stop are activate, deactivate and shut down."""

    def __init__(self, *args: Any) -> None:
        TaskNode.__init__(self, *args)
        LifecycleNodeMixin.__init__(self)
        self.active, self._refusal = False, ""
        service = self._service_change_state
        service.callback = partial(_refusing_invalid, service.callback)
        for name, action in {"pause": self.pause, "stop": self.stop}.items():
            self.create_service(Trigger, f"hrl/{name}", partial(self._serve, action))
        # Jazzy's EventsExecutor awaits no callback, so the reply to a start is kept back by hand.
        self._starts: list[Any] = []
        starts = self.create_service(Trigger, "hrl/start", lambda _, reply: reply)
        self._reply, starts.send_response = starts.send_response, self._on_start
        self.trigger_configure()

    @property
    def running(self) -> bool:
        """Whether it is active, and has found the robot to listen."""
        raise NotImplementedError

    def obstacles(self) -> list[str]:
        """Return all that speaks against becoming active now."""
        raise NotImplementedError

    def begin(self) -> None:
        """The node has just become active. Once that is decided, call `reply_to_starts`."""
        raise NotImplementedError

    def halt(self) -> None:
        """Stop the robot. The node has just ceased to be active."""
        raise NotImplementedError

    def start(self) -> str:
        if self._state == "unconfigured":
            self.trigger_configure()
        if self._state == "inactive":
            self.trigger_activate()
        return "" if self.active else self._refusal or "it has been stopped"

    def pause(self) -> None:
        if self.active:
            self.trigger_deactivate()

    def stop(self) -> None:
        if self._state != "finalized":
            self.trigger_shutdown()

    def reply_to_starts(self, refusal: str) -> None:
        if self._starts and (self.running or not self.active):
            reply = self._answer_with("" if self.active else refusal or "it has been paused")
            while self._starts:
                self._reply(reply, self._starts.pop())

    def on_activate(self, _: object) -> Any:
        self._refusal = "; ".join(self.obstacles())
        self.active = not self._refusal
        if self.active:
            self.begin()
        return SUCCESS if self.active else FAILURE

    def on_deactivate(self, _: object) -> Any:
        self.active = False
        self.halt()
        return SUCCESS

    def on_shutdown(self, state: object) -> Any:
        self.finished = True
        return self.on_deactivate(state)

    @property
    def _state(self) -> str:
        return self._state_machine.current_state[1]

    def _on_start(self, _: object, header: Any) -> None:
        refusal = self.start()
        self._starts.append(header)
        self.reply_to_starts(refusal)

    def _serve(self, action: Callable[[], None], *_: object) -> Any:
        action()
        return self._answer_with("")

    def _answer_with(self, refusal: str) -> Any:
        return Trigger.Response(success=not refusal, message=refusal or f"It is {self._state}.")


def _refusing_invalid(change_state: Callable[[Any, Any], Any], request: Any, reply: Any) -> Any:
    """Jazzy's rclpy raises for a transition that is not available, which would end the node."""
    try:
        return change_state(request, reply)
    except rclpy_implementation.RCLError:
        return reply
