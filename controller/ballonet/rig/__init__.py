"""Heights to hardware."""

from ballonet.rig.rig import Rig

__all__ = ["Rig"]
