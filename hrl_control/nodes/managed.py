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
        actions = {"start": self.start, "pause": self.pause, "stop": self.stop}
        for name, action in actions.items():
            self.create_service(Trigger, f"hrl/{name}", partial(self._serve, action))
        self.trigger_configure()

    def obstacles(self) -> list[str]:
        """Return all that speaks against becoming active now."""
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

    def pause(self) -> str:
        if self.active:
            self.trigger_deactivate()
        return ""

    def stop(self) -> str:
        if self._state != "finalized":
            self.trigger_shutdown()
        return ""

    def on_activate(self, _: object) -> Any:
        self._refusal = "; ".join(self.obstacles())
        self.active = not self._refusal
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

    def _serve(self, action: Callable[[], str], _: object, reply: Any) -> Any:
        refusal = action()
        reply.success, reply.message = not refusal, refusal or f"It is {self._state}."
        return reply


def _refusing_invalid(change_state: Callable[[Any, Any], Any], request: Any, reply: Any) -> Any:
    """Jazzy's rclpy raises for a transition that is not available, which would end the node."""
    try:
        return change_state(request, reply)
    except rclpy_implementation.RCLError:
        return reply
